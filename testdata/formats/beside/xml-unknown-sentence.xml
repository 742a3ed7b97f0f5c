<?xml version="1.0"?>
<opensudoku><info>The four corners add up to ten.</info><game data="..1....34....2.."/></opensudoku>
