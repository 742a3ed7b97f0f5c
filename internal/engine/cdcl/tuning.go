package cdcl

var (
	pCause    = 2.0
	pDecay    = 0.95
	pRoom     = 2000.0
	pRoomStep = 100.0
	pRestart  = 50.0
	pMargin   = 1.05
	pIdle     = 500.0
	pGlue     = 3.0
)
