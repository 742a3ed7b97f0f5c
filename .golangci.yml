version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, revive, unconvert, unparam, wastedassign]
  settings:
    misspell:
      mode: default
    revive:
      rules:
        - name: exported
        - name: indent-error-flow
        - name: superfluous-else
        - name: unused-parameter
        - name: var-naming
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB,*rapid.T"}]
  exclusions:
    presets: [std-error-handling]
