; Leaves nothing in other programs' files. An update keeps the entries.
!macro NSIS_HOOK_PREUNINSTALL
  ${If} $UpdateMode <> 1
    nsExec::Exec '"$INSTDIR\foxhand.exe" register --remove'
  ${EndIf}
!macroend
