; The installer for Windows, for one user. bundle.py defines VERSION, PROGRAM and INSTALLER.
; It deletes only its own files, by name, so work that was saved beside them stays.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
!ifdef UNCOMPRESSED
  SetCompress off
!else
  SetCompressor /SOLID lzma
!endif

Name "Bitpress"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Bitpress"
BrandingText "Bitpress ${VERSION}"

!define STUDIO "$INSTDIR\bitpress-studio.exe"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Bitpress"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_WELCOMEPAGE_TEXT "This installs Bitpress ${VERSION} for you alone, and needs no \
  administrator.$\r$\n$\r$\nYour books, series and classes stay as they are."
!define MUI_FINISHPAGE_RUN "${STUDIO}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your books, series and classes stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Bitpress is running. Open it, click Quit, and then \
        click Retry here." /SD IDCANCEL IDCANCEL`
      Abort "Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

!macro RemoveProgram
  !insertmacro WaitUntilClosed "${STUDIO}"
  !insertmacro WaitUntilClosed "$INSTDIR\bitpress.exe"
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "${STUDIO}"
  Delete "$INSTDIR\bitpress.exe"
  Delete "$INSTDIR\NOTICES.txt"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File /r "${PROGRAM}\*"
  CreateShortcut "$SMPROGRAMS\Bitpress.lnk" "${STUDIO}"
  CreateShortcut "$DESKTOP\Bitpress.lnk" "${STUDIO}"
  WriteRegStr HKCU "${LISTED}" DisplayName "Bitpress"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "${STUDIO}"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Bitpress.lnk"
  Delete "$DESKTOP\Bitpress.lnk"
  DeleteRegKey HKCU "${LISTED}"
SectionEnd
