#!/bin/bash
# Indexes a run on a Slurm cluster:
#   sbatch --ntasks=64 stepscope-index.sbatch RUN INDEX_DIR
# Submit it again after a failure: only the missing ranks are imported.
#SBATCH --job-name=stepscope-index
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=600M
#SBATCH --time=01:00:00
set -euo pipefail

if (($# != 2)); then
    echo "usage: sbatch [--ntasks=N] stepscope-index.sbatch RUN INDEX_DIR" >&2
    exit 2
fi
# The tasks are independent, so one that fails must not end the others.
srun --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" --kill-on-bad-exit=0 --wait=0 \
    "${STEPSCOPE_CLI:-stepscope-cli}" index "$1" --index-dir "$2"
