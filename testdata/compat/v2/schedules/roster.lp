\ gridsat-formula 1
\ Keep these comments: gridsat decode FORMULA ANSWER reads them.
\ gridsat: {"format":"lp","variables":37,"rows":34,"puzzle":{"format":"gridsat-puzzle","version":2,"values":3,"box":"none","free":true,"puzzle":[[0,0,0,0],[0,0,0,0],[0,0,0,0]],"statements":[{"text":"headcount:\u
\ gridsat: 00201\u0020to\u00202\u0020people\u0020on\u0020early","rules":[{"kind":"tally","tallies":[{"facts":[[1,1,1],[1,2,1],[1,3,1],[1,4,1]],"min":1,"max":2},{"facts":[[2,1,1],[2,2,1],[2,3,1],[2,4,1]],"min":1,
\ gridsat: "max":2},{"facts":[[3,1,1],[3,2,1],[3,3,1],[3,4,1]],"min":1,"max":2}]}]},{"text":"headcount:\u00201\u0020person\u0020on\u0020night","rules":[{"kind":"tally","tallies":[{"facts":[[1,1,2],[1,2,2],[1,3,2
\ gridsat: ],[1,4,2]],"min":1,"max":1},{"facts":[[2,1,2],[2,2,2],[2,3,2],[2,4,2]],"min":1,"max":1},{"facts":[[3,1,2],[3,2,2],[3,3,2],[3,4,2]],"min":1,"max":1}]}]},{"text":"total:\u0020anyone\u0020on\u0020any\u00
\ gridsat: 20post,\u0020exactly\u00202\u0020times\u0020for\u0020each\u0020person","rules":[{"kind":"tally","tallies":[{"facts":[[1,1,1],[1,1,2],[2,1,1],[2,1,2],[3,1,1],[3,1,2]],"min":2,"max":2},{"facts":[[1,2,1]
\ gridsat: ,[1,2,2],[2,2,1],[2,2,2],[3,2,1],[3,2,2]],"min":2,"max":2},{"facts":[[1,3,1],[1,3,2],[2,3,1],[2,3,2],[3,3,1],[3,3,2]],"min":2,"max":2},{"facts":[[1,4,1],[1,4,2],[2,4,1],[2,4,2],[3,4,1],[3,4,2]],"min":
\ gridsat: 2,"max":2}]}]},{"text":"follow:\u0020anyone\u0020on\u0020night,\u0020then\u0020not\u0020anyone\u0020on\u0020early,\u00201\u0020period\u0020later,\u0020for\u0020the\u0020same\u0020person","rules":[{"ki
\ gridsat: nd":"tally","tallies":[{"if":[[1,1,2]],"facts":[[2,1,1]],"min":0,"max":0},{"if":[[1,2,2]],"facts":[[2,2,1]],"min":0,"max":0},{"if":[[1,3,2]],"facts":[[2,3,1]],"min":0,"max":0},{"if":[[1,4,2]],"facts":
\ gridsat: [[2,4,1]],"min":0,"max":0},{"if":[[2,1,2]],"facts":[[3,1,1]],"min":0,"max":0},{"if":[[2,2,2]],"facts":[[3,2,1]],"min":0,"max":0},{"if":[[2,3,2]],"facts":[[3,3,1]],"min":0,"max":0},{"if":[[2,4,2]],"fac
\ gridsat: ts":[[3,4,1]],"min":0,"max":0}]}]}],"objective":{"cost":true,"terms":[{"cell":[1,1],"value":1,"amount":-1},{"cell":[2,1],"value":1,"amount":-1},{"cell":[3,1],"value":1,"amount":-1},{"cell":[1,1],"valu
\ gridsat: e":2,"amount":-5},{"cell":[2,1],"value":2,"amount":-5},{"cell":[3,1],"value":2,"amount":-5},{"cell":[1,2],"value":1,"amount":-2},{"cell":[2,2],"value":1,"amount":-2},{"cell":[3,2],"value":1,"amount":-
\ gridsat: 2},{"cell":[1,2],"value":2,"amount":-3},{"cell":[2,2],"value":2,"amount":-3},{"cell":[3,2],"value":2,"amount":-3},{"cell":[1,3],"value":1,"amount":-4},{"cell":[2,3],"value":1,"amount":-4},{"cell":[3,3
\ gridsat: ],"value":1,"amount":-4},{"cell":[1,3],"value":2,"amount":-7},{"cell":[2,3],"value":2,"amount":-7},{"cell":[3,3],"value":2,"amount":-7},{"cell":[1,4],"value":1,"amount":-3},{"cell":[2,4],"value":1,"am
\ gridsat: ount":-3},{"cell":[3,4],"value":1,"amount":-3},{"cell":[1,4],"value":2,"amount":-9},{"cell":[2,4],"value":2,"amount":-9},{"cell":[3,4],"value":2,"amount":-9}],"penalties":[{"text":"require\u0020Bob\u0
\ gridsat: 020off\u0020in\u00201\u0020and\u00202","tallies":[{"facts":[[1,2,3]],"min":1,"max":1},{"facts":[[2,2,3]],"min":1,"max":1}],"amount":1}]}},"schedule":{"periods":["1","2","3"],"stations":["early","night
\ gridsat: "],"origins":["Ann","Bob","Cleo","Dev"],"headcounts":[{"post":"early","min":1,"max":2},{"post":"night","min":1,"max":1}]},"fixed":[[0,0,0,0],[0,0,0,0],[0,0,0,0]],"open":[[1,1,1,2,3],[1,2,1,2,3],[1,3,1
\ gridsat: ,2,3],[1,4,1,2,3],[2,1,1,2,3],[2,2,1,2,3],[2,3,1,2,3],[2,4,1,2,3],[3,1,1,2,3],[3,2,1,2,3],[3,3,1,2,3],[3,4,1,2,3]],"bound":-26}
Minimize
 cost: + 2 y37 + 1 x_1_1_1 + 5 x_1_1_2 + 2 x_1_2_1 + 3 x_1_2_2 - 1 x_1_2_3 + 4 x_1_3_1 + 7 x_1_3_2
  + 3 x_1_4_1 + 9 x_1_4_2 + 1 x_2_1_1 + 5 x_2_1_2 + 2 x_2_2_1 + 3 x_2_2_2 - 1 x_2_2_3 + 4 x_2_3_1
  + 7 x_2_3_2 + 3 x_2_4_1 + 9 x_2_4_2 + 1 x_3_1_1 + 5 x_3_1_2 + 2 x_3_2_1 + 3 x_3_2_2 + 4 x_3_3_1
  + 7 x_3_3_2 + 3 x_3_4_1 + 9 x_3_4_2
Subject To
 c1: + x_1_1_1 + x_1_1_2 + x_1_1_3 = 1
 c2: + x_1_2_1 + x_1_2_2 + x_1_2_3 = 1
 c3: + x_1_3_1 + x_1_3_2 + x_1_3_3 = 1
 c4: + x_1_4_1 + x_1_4_2 + x_1_4_3 = 1
 c5: + x_2_1_1 + x_2_1_2 + x_2_1_3 = 1
 c6: + x_2_2_1 + x_2_2_2 + x_2_2_3 = 1
 c7: + x_2_3_1 + x_2_3_2 + x_2_3_3 = 1
 c8: + x_2_4_1 + x_2_4_2 + x_2_4_3 = 1
 c9: + x_3_1_1 + x_3_1_2 + x_3_1_3 = 1
 c10: + x_3_2_1 + x_3_2_2 + x_3_2_3 = 1
 c11: + x_3_3_1 + x_3_3_2 + x_3_3_3 = 1
 c12: + x_3_4_1 + x_3_4_2 + x_3_4_3 = 1
 c13: + x_1_1_1 + x_1_2_1 + x_1_3_1 + x_1_4_1 >= 1
 c14: - x_1_1_1 - x_1_2_1 - x_1_3_1 - x_1_4_1 >= -2
 c15: + x_2_1_1 + x_2_2_1 + x_2_3_1 + x_2_4_1 >= 1
 c16: - x_2_1_1 - x_2_2_1 - x_2_3_1 - x_2_4_1 >= -2
 c17: + x_3_1_1 + x_3_2_1 + x_3_3_1 + x_3_4_1 >= 1
 c18: - x_3_1_1 - x_3_2_1 - x_3_3_1 - x_3_4_1 >= -2
 c19: + x_1_1_2 + x_1_2_2 + x_1_3_2 + x_1_4_2 = 1
 c20: + x_2_1_2 + x_2_2_2 + x_2_3_2 + x_2_4_2 = 1
 c21: + x_3_1_2 + x_3_2_2 + x_3_3_2 + x_3_4_2 = 1
 c22: + x_1_1_1 + x_1_1_2 + x_2_1_1 + x_2_1_2 + x_3_1_1 + x_3_1_2 = 2
 c23: + x_1_2_1 + x_1_2_2 + x_2_2_1 + x_2_2_2 + x_3_2_1 + x_3_2_2 = 2
 c24: + x_1_3_1 + x_1_3_2 + x_2_3_1 + x_2_3_2 + x_3_3_1 + x_3_3_2 = 2
 c25: + x_1_4_1 + x_1_4_2 + x_2_4_1 + x_2_4_2 + x_3_4_1 + x_3_4_2 = 2
 c26: - x_1_1_2 - x_2_1_1 >= -1
 c27: - x_1_2_2 - x_2_2_1 >= -1
 c28: - x_1_3_2 - x_2_3_1 >= -1
 c29: - x_1_4_2 - x_2_4_1 >= -1
 c30: - x_2_1_2 - x_3_1_1 >= -1
 c31: - x_2_2_2 - x_3_2_1 >= -1
 c32: - x_2_3_2 - x_3_3_1 >= -1
 c33: - x_2_4_2 - x_3_4_1 >= -1
 c34: + y37 >= 1
Binary
 x_1_1_1 x_1_1_2 x_1_1_3 x_1_2_1 x_1_2_2 x_1_2_3 x_1_3_1 x_1_3_2
  x_1_3_3 x_1_4_1 x_1_4_2 x_1_4_3 x_2_1_1 x_2_1_2 x_2_1_3 x_2_2_1
  x_2_2_2 x_2_2_3 x_2_3_1 x_2_3_2 x_2_3_3 x_2_4_1 x_2_4_2 x_2_4_3
  x_3_1_1 x_3_1_2 x_3_1_3 x_3_2_1 x_3_2_2 x_3_2_3 x_3_3_1 x_3_3_2
  x_3_3_3 x_3_4_1 x_3_4_2 x_3_4_3 y37
End
