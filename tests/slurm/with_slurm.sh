#!/bin/sh
# Runs a command beside a Slurm of one node, which lives in a private folder and on loopback.
set -eu
PATH=$PATH:/usr/sbin
folder=$(mktemp -d /tmp/pgverdict-slurm.XXXXXX)
chmod 755 "$folder"
daemons=
stop() {
    scancel --me 2>/dev/null || true
    for pid in $daemons; do kill "$pid" 2>/dev/null || true; done
    wait
    rm -rf "$folder"
}
trap stop EXIT
trap 'exit 1' INT TERM

host=$(uname -n | cut -d. -f1)
port=$((20000 + $$ % 5000 * 2))
export SLURM_CONF="$folder/slurm.conf"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
ReturnToService=2
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=node NodeHostname=$host NodeAddr=127.0.0.1 CPUs=1
PartitionName=bench Nodes=node Default=YES State=UP
CONF
mkdir "$folder/state" "$folder/spool"
(umask 077 && head -c 128 /dev/urandom >"$folder/munge.key")

# Usage: await COMMAND...
await() {
    for _ in $(seq 300); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.2
    done
    tail -n 20 "$folder"/*.log >&2
    echo "Slurm did not start." >&2
    exit 1
}
is_idle() { [ "$(sinfo --noheader --format=%T)" = idle ]; }

munged --foreground --force --socket="$folder/munge.socket" --key-file="$folder/munge.key" \
    --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" >"$folder/munged.log" 2>&1 &
daemons=$!
await munge --no-input --socket="$folder/munge.socket"
slurmctld -D >"$folder/slurmctld.log" 2>&1 &
daemons="$! $daemons"
slurmd -D -N node >"$folder/slurmd.log" 2>&1 &
daemons="$! $daemons"
await is_idle
"$@"
