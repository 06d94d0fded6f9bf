#!/usr/bin/env bash
# Runs a command inside fresh namespaces, with no network and none of this machine's own files or settings.
# HIDE and KEEP list folders, one a line: those to cover, and those within them to leave in view.
set -euo pipefail
mapfile -t hidden <<<"$HIDE"
mapfile -t kept <<<"$KEEP"
unset HIDE KEEP

descriptors=()
for folder in "${kept[@]}"; do
  exec {descriptor}<"$folder"
  descriptors+=("$descriptor")
done
for folder in "${hidden[@]}"; do
  if [[ -d $folder && $folder != / ]]; then mount --no-mtab -t tmpfs none "$folder"; fi
done
for index in "${!kept[@]}"; do
  descriptor=${descriptors[index]}
  mkdir -p "${kept[index]}"
  mount --no-mtab --no-canonicalize --bind "/proc/self/fd/$descriptor" "${kept[index]}"
  exec {descriptor}<&-
done

ip link set lo up
if [[ $(ip -oneline link show up | wc -l) != 1 || -n $(ip route) ]]; then
  echo "More than the loopback interface is reachable." >&2
  exit 1
fi
cd "$PWD"
exec "$@"
