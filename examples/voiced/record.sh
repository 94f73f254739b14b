#!/usr/bin/env bash
# Makes every clip again from the lines' text. Needs spool, jq, espeak-ng and oggenc.
set -euo pipefail
cd "$(dirname "$0")"

for id in $(jq -r '.rows[] | select(.voiceAsset).textId' story/Fog.delivery.json); do
    for locale in en de pl; do
        spool lines story/Fog.yarnproject --json --locale "$locale" --id "line:$id" |
            jq -r '.text | sub("^[^:]*: "; "")' |
            espeak-ng -v "$locale+f3" -s 160 --stdout |
            oggenc -Q --ignorelength --resample 11025 -q -1 --serial 1 -o "assets/$locale/$id.ogg" -
    done
done
