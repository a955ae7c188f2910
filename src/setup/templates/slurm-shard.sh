#!/usr/bin/env bash
#SBATCH --job-name=judge-grade
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=02:00:00
#SBATCH --output=results/logs/shard-%a.log
# One part of the class. Load the modules that hold your compilers here.
set -euo pipefail

class='' shards=''
# shellcheck source=/dev/null
source ./settings.sh
part=$SLURM_ARRAY_TASK_ID
export JUDGE_STORE=$PWD/store JUDGE_CACHE_DIR=$PWD/store/cache-$part
# Not every cluster holds a job to its cores, so the count is given.
exec bash judge.sh grade "$class" --shard "$part/$shards" --out "results/shard-$part" --jobs "${SLURM_CPUS_PER_TASK:-1}"
