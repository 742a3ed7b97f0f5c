<?xml version="1.0"?>
<!DOCTYPE ksudoku>
<ksudoku><game had-help="0"><puzzle><values>b_c_</values></puzzle></game></ksudoku>
