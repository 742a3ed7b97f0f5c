<opensudoku><game data="..1....34....2.." variant="diagonal" state="1"/></opensudoku>
