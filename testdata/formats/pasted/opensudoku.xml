<?xml version='1.0'?>
<opensudoku><name>a</name>
<game data='1234.6.8.....89123..........3..67.915.789.2.48912.4.6.....789126789..3...1..45.78'/></opensudoku>