\ gridsat-formula 1
\ Keep these comments: gridsat decode FORMULA ANSWER reads them.
\ gridsat: {"format":"lp","variables":52,"puzzle":{"format":"gridsat-puzzle","version":1,"values":4,"box":"none","rows_only":true,"puzzle":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]],"statements":[{"text":"balance
\ gridsat: :\u0020each\u0020route\u0020and\u0020each\u0020rest\u0020runs\u0020exactly\u0020once","rules":[{"kind":"balance","cells":[[1,1],[2,1],[3,1],[4,1]],"min":1,"max":1},{"kind":"balance","cells":[[1,2],[2,
\ gridsat: 2],[3,2],[4,2]],"min":1,"max":1},{"kind":"balance","cells":[[1,3],[2,3],[3,3],[4,3]],"min":1,"max":1},{"kind":"balance","cells":[[1,4],[2,4],[3,4],[4,4]],"min":1,"max":1}]},{"text":"boxes:\u0020each\u
\ gridsat: 00202x2\u0020box\u0020(periods\u0020x\u0020stations)\u0020holds\u0020each\u0020origin\u0020once","rules":[{"kind":"distinct","cells":[[1,1],[1,2],[2,1],[2,2]]},{"kind":"distinct","cells":[[1,3],[1,4],
\ gridsat: [2,3],[2,4]]},{"kind":"distinct","cells":[[3,1],[3,2],[4,1],[4,2]]},{"kind":"distinct","cells":[[3,3],[3,4],[4,3],[4,4]]}]},{"text":"require\u0020Hillside\u0020to\u0020Central\u0020in\u0020morning","r
\ gridsat: ules":[{"kind":"allow","cells":[[1,2]],"values":[4]}]},{"text":"forbid\u0020Harbour\u0020to\u0020Airport\u0020in\u0020morning\u0020and\u0020evening","rules":[{"kind":"forbid","cells":[[1,3],[4,3]],"va
\ gridsat: lues":[1]}]},{"text":"frequency:\u0020Central\u0020resting,\u0020at\u0020least\u0020once\u0020over\u0020noon\u0020and\u0020afternoon","rules":[{"kind":"count","cells":[[2,2],[3,2]],"values":[2],"min":
\ gridsat: 1,"max":2}]}],"objective":{"decimals":1,"terms":[{"cell":[1,2],"value":1,"amount":560},{"cell":[1,3],"value":1,"amount":380},{"cell":[1,4],"value":1,"amount":220},{"cell":[1,1],"value":2,"amount":-30}
\ gridsat: ,{"cell":[1,3],"value":2,"amount":175},{"cell":[1,4],"value":2,"amount":100},{"cell":[1,1],"value":3,"amount":65},{"cell":[1,2],"value":3,"amount":710},{"cell":[1,4],"value":3,"amount":30},{"cell":[1,
\ gridsat: 1],"value":4,"amount":80},{"cell":[1,2],"value":4,"amount":385},{"cell":[1,3],"value":4,"amount":80},{"cell":[2,2],"value":1,"amount":110},{"cell":[2,3],"value":1,"amount":525},{"cell":[2,4],"value":1
\ gridsat: ,"amount":150},{"cell":[2,1],"value":2,"amount":300},{"cell":[2,3],"value":2,"amount":365},{"cell":[2,4],"value":2,"amount":70},{"cell":[2,1],"value":3,"amount":270},{"cell":[2,2],"value":3,"amount":2
\ gridsat: 90},{"cell":[2,4],"value":3,"amount":310},{"cell":[2,1],"value":4,"amount":105},{"cell":[2,2],"value":4,"amount":370},{"cell":[2,3],"value":4,"amount":605},{"cell":[3,2],"value":1,"amount":195},{"cell
\ gridsat: ":[3,3],"value":1,"amount":300},{"cell":[3,4],"value":1,"amount":200},{"cell":[3,1],"value":2,"amount":60},{"cell":[3,3],"value":2,"amount":140},{"cell":[3,4],"value":2,"amount":-60},{"cell":[3,1],"va
\ gridsat: lue":3,"amount":520},{"cell":[3,2],"value":3,"amount":455},{"cell":[3,4],"value":3,"amount":425},{"cell":[3,1],"value":4,"amount":130},{"cell":[3,2],"value":4,"amount":350},{"cell":[3,3],"value":4,"am
\ gridsat: ount":160},{"cell":[4,2],"value":1,"amount":320},{"cell":[4,3],"value":1,"amount":90},{"cell":[4,4],"value":1,"amount":140},{"cell":[4,1],"value":2,"amount":845},{"cell":[4,3],"value":2,"amount":775},
\ gridsat: {"cell":[4,4],"value":2,"amount":490},{"cell":[4,1],"value":3,"amount":-20},{"cell":[4,2],"value":3,"amount":370},{"cell":[4,4],"value":3,"amount":405},{"cell":[4,1],"value":4,"amount":310},{"cell":[4
\ gridsat: ,2],"value":4,"amount":-10},{"cell":[4,3],"value":4,"amount":30}]}},"schedule":{"periods":["morning","noon","afternoon","evening"],"stations":["Harbour","Central","Airport","Hillside"],"box_periods":2
\ gridsat: ,"box_stations":2},"fixed":[[0,4,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]],"open":[[1,1,1,2,3],[1,3,2,3],[1,4,1,2,3],[2,1,1,2,3],[2,2,1,2,3],[2,3,1,2,3,4],[2,4,1,2,3,4],[3,1,1,2,3,4],[3,2,1,2,3],[3,3,1,2,3,
\ gridsat: 4],[3,4,1,2,3,4],[4,1,1,2,3,4],[4,2,1,2,3],[4,3,2,3,4],[4,4,1,2,3,4]],"bound":4460}
Maximize
 profit: + 38.5 y52 - 3.0 x_1_1_2 + 6.5 x_1_1_3 + 17.5 x_1_3_2 + 22.0 x_1_4_1 + 10.0 x_1_4_2 + 3.0 x_1_4_3 + 30.0 x_2_1_2
  + 27.0 x_2_1_3 + 11.0 x_2_2_1 + 29.0 x_2_2_3 + 52.5 x_2_3_1 + 36.5 x_2_3_2 + 60.5 x_2_3_4 + 15.0 x_2_4_1 + 7.0 x_2_4_2
  + 31.0 x_2_4_3 + 6.0 x_3_1_2 + 52.0 x_3_1_3 + 13.0 x_3_1_4 + 19.5 x_3_2_1 + 45.5 x_3_2_3 + 30.0 x_3_3_1 + 14.0 x_3_3_2
  + 16.0 x_3_3_4 + 20.0 x_3_4_1 - 6.0 x_3_4_2 + 42.5 x_3_4_3 + 84.5 x_4_1_2 - 2.0 x_4_1_3 + 31.0 x_4_1_4 + 32.0 x_4_2_1
  + 37.0 x_4_2_3 + 77.5 x_4_3_2 + 3.0 x_4_3_4 + 14.0 x_4_4_1 + 49.0 x_4_4_2 + 40.5 x_4_4_3
Subject To
 c1: + x_1_1_1 + x_1_1_2 + x_1_1_3 = 1
 c2: + x_1_3_2 + x_1_3_3 = 1
 c3: + x_1_4_1 + x_1_4_2 + x_1_4_3 = 1
 c4: + x_2_1_1 + x_2_1_2 + x_2_1_3 = 1
 c5: + x_2_2_1 + x_2_2_2 + x_2_2_3 = 1
 c6: + x_2_3_1 + x_2_3_2 + x_2_3_3 + x_2_3_4 = 1
 c7: + x_2_4_1 + x_2_4_2 + x_2_4_3 + x_2_4_4 = 1
 c8: + x_3_1_1 + x_3_1_2 + x_3_1_3 + x_3_1_4 = 1
 c9: + x_3_2_1 + x_3_2_2 + x_3_2_3 = 1
 c10: + x_3_3_1 + x_3_3_2 + x_3_3_3 + x_3_3_4 = 1
 c11: + x_3_4_1 + x_3_4_2 + x_3_4_3 + x_3_4_4 = 1
 c12: + x_4_1_1 + x_4_1_2 + x_4_1_3 + x_4_1_4 = 1
 c13: + x_4_2_1 + x_4_2_2 + x_4_2_3 = 1
 c14: + x_4_3_2 + x_4_3_3 + x_4_3_4 = 1
 c15: + x_4_4_1 + x_4_4_2 + x_4_4_3 + x_4_4_4 = 1
 c16: + x_1_1_1 + x_1_4_1 = 1
 c17: + x_1_1_2 + x_1_3_2 + x_1_4_2 = 1
 c18: + x_1_1_3 + x_1_3_3 + x_1_4_3 = 1
 c19: + x_2_1_1 + x_2_2_1 + x_2_3_1 + x_2_4_1 = 1
 c20: + x_2_1_2 + x_2_2_2 + x_2_3_2 + x_2_4_2 = 1
 c21: + x_2_1_3 + x_2_2_3 + x_2_3_3 + x_2_4_3 = 1
 c22: + x_2_3_4 + x_2_4_4 = 1
 c23: + x_3_1_1 + x_3_2_1 + x_3_3_1 + x_3_4_1 = 1
 c24: + x_3_1_2 + x_3_2_2 + x_3_3_2 + x_3_4_2 = 1
 c25: + x_3_1_3 + x_3_2_3 + x_3_3_3 + x_3_4_3 = 1
 c26: + x_3_1_4 + x_3_3_4 + x_3_4_4 = 1
 c27: + x_4_1_1 + x_4_2_1 + x_4_4_1 = 1
 c28: + x_4_1_2 + x_4_2_2 + x_4_3_2 + x_4_4_2 = 1
 c29: + x_4_1_3 + x_4_2_3 + x_4_3_3 + x_4_4_3 = 1
 c30: + x_4_1_4 + x_4_3_4 + x_4_4_4 = 1
 c31: + x_1_1_1 + x_2_1_1 + x_3_1_1 + x_4_1_1 = 1
 c32: + x_1_1_2 + x_2_1_2 + x_3_1_2 + x_4_1_2 = 1
 c33: + x_1_1_3 + x_2_1_3 + x_3_1_3 + x_4_1_3 = 1
 c34: + x_3_1_4 + x_4_1_4 = 1
 c35: + x_2_2_1 + x_3_2_1 + x_4_2_1 = 1
 c36: + x_2_2_2 + x_3_2_2 + x_4_2_2 = 1
 c37: + x_2_2_3 + x_3_2_3 + x_4_2_3 = 1
 c38: + x_2_3_1 + x_3_3_1 = 1
 c39: + x_1_3_2 + x_2_3_2 + x_3_3_2 + x_4_3_2 = 1
 c40: + x_1_3_3 + x_2_3_3 + x_3_3_3 + x_4_3_3 = 1
 c41: + x_2_3_4 + x_3_3_4 + x_4_3_4 = 1
 c42: + x_1_4_1 + x_2_4_1 + x_3_4_1 + x_4_4_1 = 1
 c43: + x_1_4_2 + x_2_4_2 + x_3_4_2 + x_4_4_2 = 1
 c44: + x_1_4_3 + x_2_4_3 + x_3_4_3 + x_4_4_3 = 1
 c45: + x_2_4_4 + x_3_4_4 + x_4_4_4 = 1
 c46: + x_1_1_1 + x_2_1_1 + x_2_2_1 = 1
 c47: + x_1_1_2 + x_2_1_2 + x_2_2_2 = 1
 c48: + x_1_1_3 + x_2_1_3 + x_2_2_3 = 1
 c49: + x_1_4_1 + x_2_3_1 + x_2_4_1 = 1
 c50: + x_1_3_2 + x_1_4_2 + x_2_3_2 + x_2_4_2 = 1
 c51: + x_1_3_3 + x_1_4_3 + x_2_3_3 + x_2_4_3 = 1
 c52: + x_2_3_4 + x_2_4_4 = 1
 c53: + x_3_1_1 + x_3_2_1 + x_4_1_1 + x_4_2_1 = 1
 c54: + x_3_1_2 + x_3_2_2 + x_4_1_2 + x_4_2_2 = 1
 c55: + x_3_1_3 + x_3_2_3 + x_4_1_3 + x_4_2_3 = 1
 c56: + x_3_1_4 + x_4_1_4 = 1
 c57: + x_3_3_1 + x_3_4_1 + x_4_4_1 = 1
 c58: + x_3_3_2 + x_3_4_2 + x_4_3_2 + x_4_4_2 = 1
 c59: + x_3_3_3 + x_3_4_3 + x_4_3_3 + x_4_4_3 = 1
 c60: + x_3_3_4 + x_3_4_4 + x_4_3_4 + x_4_4_4 = 1
 c61: + x_2_2_2 + x_3_2_2 >= 1
 c62: + y52 >= 1
Binary
 x_1_1_1 x_1_1_2 x_1_1_3 x_1_3_2 x_1_3_3 x_1_4_1 x_1_4_2 x_1_4_3
  x_2_1_1 x_2_1_2 x_2_1_3 x_2_2_1 x_2_2_2 x_2_2_3 x_2_3_1 x_2_3_2
  x_2_3_3 x_2_3_4 x_2_4_1 x_2_4_2 x_2_4_3 x_2_4_4 x_3_1_1 x_3_1_2
  x_3_1_3 x_3_1_4 x_3_2_1 x_3_2_2 x_3_2_3 x_3_3_1 x_3_3_2 x_3_3_3
  x_3_3_4 x_3_4_1 x_3_4_2 x_3_4_3 x_3_4_4 x_4_1_1 x_4_1_2 x_4_1_3
  x_4_1_4 x_4_2_1 x_4_2_2 x_4_2_3 x_4_3_2 x_4_3_3 x_4_3_4 x_4_4_1
  x_4_4_2 x_4_4_3 x_4_4_4 y52
End
