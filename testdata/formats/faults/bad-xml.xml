<opensudoku>
<game data='12'/>
<game