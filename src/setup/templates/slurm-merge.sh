#!/usr/bin/env bash
#SBATCH --job-name=judge-merge
#SBATCH --mem=2G
#SBATCH --time=00:15:00
#SBATCH --output=results/logs/merge.log
# Merges the parts, and fails if one is missing.
set -euo pipefail

export JUDGE_STORE=$PWD/store
exec bash judge.sh report results/shard-*/class.json --out results/all
