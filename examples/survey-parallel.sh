#!/bin/sh
# Runs a survey in shards under GNU parallel, and reports on the results:
#
#   examples/survey-parallel.sh 16 results octal --digits 3 --grundy --timeout 2s
#
# Run it again to finish what a kill left. For other machines, put their names in
# parallel's own variable, PARALLEL='--sshlogin a,b --workdir .'; each needs nimber
# on its PATH, and this folder on a shared disk.
set -eu
if [ $# -lt 3 ]; then
	echo "usage: $0 SHARDS FOLDER SURVEY-ARGUMENTS..." >&2
	exit 2
fi
shards=$1 folder=$2
shift 2
mkdir -p "$folder"

# parallel starts a job for each core, so each job keeps to one thread.
status=0
seq "$shards" | parallel --quote nimber survey "$@" --threads 1 \
	--shard "{}/$shards" --output "$folder/shard-{}.jsonl" || status=$?
nimber survey report "$folder"/shard-*.jsonl
exit "$status"
