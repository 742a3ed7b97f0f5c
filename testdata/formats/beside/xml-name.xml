<opensudoku><name>Sudoku X</name><game data="0010000340000200"/></opensudoku>
