<opensudoku type="diagonal"><game data="0010000340000200"/></opensudoku>
