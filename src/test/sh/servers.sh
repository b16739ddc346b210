#!/bin/sh
# Throw-away workers: servers.sh DIRECTORY ssh|slurm NAME...  It takes root.
#
# Starts an sshd or a Slurm node for each name, puts clients for them in DIRECTORY/bin, prints
# "ready", and ends them all when its standard input ends. They have a network, processes and mounts
# of their own, and see nothing that lies beside DIRECTORY. Their TMPDIR is DIRECTORY/tmp.
set -eu
PATH=$PATH:/usr/sbin
if [ $$ != 1 ]; then
  mkdir -p "$1/bin" "$1/tmp"
  NETWORK=/proc/$$/ns/net exec unshare --net --uts --pid --mount-proc --kill-child sh "$0" "$@"
fi
here=$1 kind=$2
shift 2

# Name look-up wants to see an address other than 127.0.0.1.
ip link set lo up
ip address add 127.0.0.2/8 dev lo
hostname localhost
mount --bind "$here" /run
mount -t tmpfs hidden "$(dirname "$here")"
mkdir "$here"
mount --bind /run "$here"
cd "$here"

# client NAME SETTING [OPTION...]
client() {
  name=$1 setting=$2
  shift 2
  printf '#!/bin/sh\n%s exec nsenter --net=%s %s %s "$@"\n' \
    "$setting" "$NETWORK" "$(command -v "$name")" "$*" >"bin/$name"
  chmod +x "bin/$name"
}

await() {
  for _ in $(seq 300); do
    if "$@"; then return; fi
    sleep 0.1
  done
  tail ./*.log >&2
  exit 1
}

start_ssh() {
  mkdir sshd
  for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key.key; done
  echo "worker $(cat host.key.pub)" >known_hosts
  port=2200
  for name; do
    port=$((port + 1))
    printf 'Host %s\n  Port %s\n' "$name" $port >>ssh_config
    "$(command -v sshd)" -f /dev/null -E "$here/$name.log" -h "$here/host.key" \
      -o ListenAddress=127.0.0.1:$port -o "PidFile=$here/$name.pid" -o StrictModes=no \
      -o "AuthorizedKeysFile=$here/user.key.pub" -o PermitUserRC=no -o PasswordAuthentication=no \
      -o "SetEnv=HOME=$here TMPDIR=$here/tmp WORKER=$name"
    await test -s "$name.pid"
  done
  cat >>ssh_config <<END
Host stranger
  Port 2201
  HostKeyAlias stranger
Host StdinNull
  StdinNull yes
Host SessionType
  SessionType none
Host ForkAfterAuthentication
  ForkAfterAuthentication yes
Host StdinNull SessionType ForkAfterAuthentication
  Port 2201
Host *
  HostName 127.0.0.1
  HostKeyAlias worker
  IdentityFile $here/user.key
  IdentityAgent none
  UserKnownHostsFile $here/known_hosts
END
  client ssh '' -F "$here/ssh_config"
}

all_idle() { [ "$(sinfo --noheader --format=%T 2>>sinfo.log)" = idle ]; }

start_slurm() {
  export SLURM_CONF="$here/slurm.conf"
  head -c 64 /dev/urandom >munge.key
  chmod 600 munge.key
  munged --force --key-file="$here/munge.key" --socket="$here/munge.socket" \
    --pid-file="$here/munge.pid" --log-file="$here/munge.log" --seed-file="$here/munge.seed"
  mkdir state
  cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$here/munge.socket
StateSaveLocation=$here/state
SlurmdSpoolDir=$here/spool-%n
SlurmctldPidFile=$here/slurmctld.pid
SlurmdPidFile=$here/slurmd-%n.pid
SlurmctldLogFile=$here/slurmctld.log
SlurmdLogFile=$here/slurmd-%n.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
GresTypes=gpu,card
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=10
SlurmdParameters=config_overrides
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
END
  port=7000
  for name; do
    port=$((port + 1))
    echo "NodeName=$name NodeHostname=$name NodeAddr=127.0.0.1 Port=$port CPUs=4" \
      RealMemory=100 Gres=gpu:fake:4,card:4 >>slurm.conf
  done
  touch gpu0 gpu1 gpu2 gpu3
  printf 'Name=gpu Type=fake File=%s/gpu[0-3]\nName=card Count=4 Flags=CountOnly\n' "$here" >gres.conf
  echo 'PartitionName=all Nodes=ALL Default=YES State=UP' >>slurm.conf
  slurmctld
  for name; do slurmd -N "$name"; done
  await all_idle
  for name in salloc scancel scontrol squeue; do client $name "SLURM_CONF=$SLURM_CONF"; done
  client srun "SLURM_CONF=$SLURM_CONF TMPDIR=$here/tmp"
}

"start_$kind" "$@" </dev/null >&2
echo ready
# As process 1, this shell reaps orphans while it waits.
cat >/dev/null
