#!/usr/bin/env bash
# Grades the class as a job array, then merges the parts into results/all: submit.sh [SBATCH OPTIONS...]
# Every node must see this folder. Run it again to resume or regrade, once the earlier jobs have ended.
set -euo pipefail
cd "$(dirname "$0")"

shards=''
# shellcheck source=/dev/null
source ./settings.sh
export JUDGE_STORE=$PWD/store
bash judge.sh install
bash judge.sh suite

mkdir -p results/logs
# A part that dies must be missed by the merge, not stood in for by an earlier run's.
rm -f results/shard-*/class.json
array=$(sbatch --parsable "$@" --chdir="$PWD" --array="1-$shards" shard.sbatch)
array=${array%%;*}
merge=$(sbatch --parsable "$@" --chdir="$PWD" --dependency="afterany:$array" merge.sbatch)
echo "Job $array grades in $shards parts, and job ${merge%%;*} then merges them into $PWD/results/all"
