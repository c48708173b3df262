; The app goes first: the user may still cancel here, and a running app would put its entries back.
; Then the bridge and the clients' MCP servers, which keep foxhand.exe locked.
!macro FOXHAND_STOP
  !insertmacro CheckIfAppIsRunning "$INSTDIR\${MAINBINARYNAME}.exe" "${PRODUCTNAME}"
  ${If} ${FileExists} "$INSTDIR\foxhand.exe"
    nsExec::Exec '"$INSTDIR\foxhand.exe" installer stop'
    Pop $0
  ${EndIf}
!macroend

!macro NSIS_HOOK_PREINSTALL
  !insertmacro FOXHAND_STOP
!macroend

; An upgrade runs this too, so it records no choice, and the new app registers again.
!macro NSIS_HOOK_PREUNINSTALL
  !insertmacro FOXHAND_STOP
  nsExec::Exec '"$INSTDIR\foxhand.exe" installer unregister'
  Pop $0
!macroend
