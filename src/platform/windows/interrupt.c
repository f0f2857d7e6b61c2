#include "platform/interrupt.h"

#include "platform/interrupt_system.h"
#include "platform/windows/win32.h"

// It runs on a thread of its own.
static BOOL WINAPI on_event(DWORD event) {
    if (interrupt_note())
        system_exit_at_once((int)STATUS_CONTROL_C_EXIT);
    // When the console is closed, Windows ends us as soon as this returns, or else after five seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void interrupt_catch(void) {
    static bool caught;
    caught = caught || SetConsoleCtrlHandler(on_event, TRUE);
}
