<?xml version="1.0"?>
<opensudoku><game data="..1....34....2.."><line from="0" to="5"/></game><game data="..1....34....2.."/></opensudoku>
