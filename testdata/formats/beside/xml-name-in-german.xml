<?xml version="1.0"?>
<opensudoku><name>Diagonalsudoku</name><game data="..1....34....2.."/></opensudoku>
