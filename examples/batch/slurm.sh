#!/usr/bin/env bash
# Spreads a command over a Slurm job array, then merges the shards into DIR/results.
#
#   slurm.sh SHARDS DIR run barnet --games 100000000
#
# DIR must be on a file system that the nodes share, and vaward on their PATH. If tasks are stopped, run the
# same line again: each goes on from its saved games. sbatch takes your site's settings from SBATCH_PARTITION,
# SBATCH_TIMELIMIT and the like; CPUS sets the cores for each task.
set -euo pipefail

# Runs `vaward ARGUMENTS --out DIR`, or finishes it if it was started before.
start_or_resume() {
  local out=$1 threads=${SLURM_CPUS_PER_TASK:-1}
  shift
  if [[ -f $out/inputs.json ]]; then
    exec vaward resume "$out" --threads "$threads"
  fi
  exec vaward "$@" --out "$out" --threads "$threads"
}

submit() {
  local shards=$1 dir=$2 array
  mkdir -p "$dir"
  # Resuming would quietly finish the old command instead of the new one.
  if [[ -f $dir/command && $(<"$dir/command") != "$shards ${*:3}" ]]; then
    echo "$dir was started with other arguments; choose another folder" >&2
    exit 2
  fi
  echo "$shards ${*:3}" >"$dir/command"
  array=$(sbatch --parsable --job-name=vaward --array="1-$shards" --cpus-per-task="${CPUS:-1}" --requeue \
    --output="$dir/part-%a.log" "$0" --play "$@")
  sbatch --parsable --job-name=vaward-merge --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --output="$dir/merge.log" "$0" --merge "$dir"
}

case ${1:-} in
  --play) start_or_resume "$3/part-$SLURM_ARRAY_TASK_ID" "${@:4}" --shard "$SLURM_ARRAY_TASK_ID/$2" ;;
  --merge) exec vaward merge "$2"/part-*/ --out "$2/results" --force ;;
  *)
    if [[ $# -lt 4 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
      echo "usage: $0 SHARDS DIR COMMAND SCENARIO [FLAGS...]" >&2
      exit 2
    fi
    submit "$@"
    ;;
esac
