#!/bin/sh
# Runs a survey as a Slurm job array, a shard for each task:
#
#   sbatch examples/survey.sbatch octal --digits 3 --grundy --timeout 2s
#   nimber survey report survey-*.jsonl
#
# Submit the whole array again to finish what a time limit cut short.
#SBATCH --job-name=nimber-survey
#SBATCH --array=1-8
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=01:00:00
#SBATCH --output=survey-%a.log

exec nimber survey "$@" --shard slurm --threads "${SLURM_CPUS_PER_TASK:-1}" \
	--output "survey-$SLURM_ARRAY_TASK_ID.jsonl"
