/* The commands, in the order of the help. */
#include "cli/command.h"

extern const Command accept_command, audit_command, bisect_command, builds_command, compare_command,
    describe_command, doctor_command, exclude_command, export_command, history_command,
    import_command, init_command, list_command, plan_command, plot_command, profile_command,
    remove_command, rename_command, report_command, review_command, run_command, show_command,
    site_command, sql_command, watch_command;

/* clang-format off */
const Command *const commands[] = {
    &review_command,
    &init_command,
    &doctor_command,
    &plan_command,
    &profile_command,
    &run_command,
    &bisect_command,
    &watch_command,
    &builds_command,
    &import_command,
    &compare_command,
    &exclude_command,
    &describe_command,
    &report_command,
    &plot_command,
    &audit_command,
    &history_command,
    &accept_command,
    &site_command,
    &list_command,
    &show_command,
    &sql_command,
    &export_command,
    &rename_command,
    &remove_command,
    NULL,
};
/* clang-format on */
