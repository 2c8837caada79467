#include "cli/command.h"

extern const Command compare_command, import_command, report_command, list_command, show_command,
    sql_command, run_command, init_command, audit_command, export_command;

const Command *const commands[] = {
    &init_command,  &run_command,  &compare_command, &import_command, &report_command,
    &audit_command, &list_command, &show_command,    &export_command, &sql_command,
    NULL,
};
