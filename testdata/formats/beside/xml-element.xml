<opensudoku><game data="..1....34....2.."><cage sum="3"/></game></opensudoku>
