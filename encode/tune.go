package encode

var pLinear = 2.0
