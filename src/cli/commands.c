#include "cli/command.h"

extern const Command audit_command, compare_command, describe_command, exclude_command,
    export_command, import_command, init_command, list_command, plot_command, report_command,
    run_command, show_command, sql_command;

/* In the order of use. */
const Command *const commands[] = {
    &init_command,    &run_command,
    &import_command,  &compare_command,
    &exclude_command, &describe_command,
    &report_command,  &plot_command,
    &audit_command,   &list_command,
    &show_command,    &export_command,
    &sql_command,     NULL,
};
