#!/usr/bin/env bash
# Tests Windows and Arm under emulation, and type-checks the platforms that cannot run here.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/cross.sh macos check --all-targets
.ci/cross.sh 32-bit check --all-targets
PYO3_NO_PYTHON=1 .ci/cross.sh msvc check -p tileslide-python

# These take most of the time, and are plain code that is the same on every platform.
slow=(io::tests reader::tests::properties reader::tests::errors paths::tests textbook::
  photo:: environment:: generate::tests solver::tests::partial solver::tests::study mirror_image an_answer_states_all)
.ci/cross.sh windows test --lib --tests -- "${slow[@]/#/--skip=}"

# QEMU is ten times slower, so it also goes without the exhaustive tests.
slow+=(examples:: table::census pattern_tables_match eight::tests::every_board conflicts_never
  every_command_takes_partial_goals judge::generated_input a_killed_search work_that_cannot_fit)
# These would measure, or limit, the memory of QEMU itself.
unfit=(limits::memory address_space)
# Under QEMU a program that cannot be started seems to exit with 127.
unfit+=(a_missing_program)
# QEMU 7 lacks the call that puts a terminal in raw mode, so Ctrl-C would end the test's shell too.
unfit+=(ctrl_c_restores_the_terminal)
.ci/cross.sh arm test --lib --tests -- "${slow[@]/#/--skip=}" "${unfit[@]/#/--skip=}"
