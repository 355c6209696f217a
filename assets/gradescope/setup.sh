#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
if [ -d "$here/verdict" ]; then root=$(dirname "$here"); else root=/autograder; fi
cd "$root/source"
export PATH="$root/node/bin:$PATH" VERDICT_CACHE_DIR="$root/cache" DEBIAN_FRONTEND=noninteractive
node_version=v24.11.1

has_node() {
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)' 2>/dev/null
}

# Each line of packages.txt is a command or a pattern of paths, and the Ubuntu package that has it.
missing=()
while read -r command package || [ -n "$command" ]; do
  if [ -n "$command" ] && ! { [[ $command == /* ]] && compgen -G "$command" || command -v "$command"; } >/dev/null; then
    missing+=("$package")
  fi
done <packages.txt
has_node || missing+=(ca-certificates curl)
if [ ${#missing[@]} -gt 0 ]; then
  apt-get update
  apt-get install -y "${missing[@]}"
fi

# Ubuntu's own Node.js is too old.
if ! has_node; then
  archive=node-$node_version-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/').tar.gz
  mkdir -p "$root/node"
  (
    cd "$root/node"
    curl -fsSL --retry 3 -o "$archive" "https://nodejs.org/dist/$node_version/$archive"
    curl -fsSL --retry 3 -o sums "https://nodejs.org/dist/$node_version/SHASUMS256.txt"
    grep " $archive\$" sums | sha256sum --check
    tar -xzf "$archive" --strip-components=1 --no-same-owner
    rm "$archive" sums
  )
  hash -r
  has_node || { echo "Node.js does not start here: choose Ubuntu 22.04 or later as the base image." >&2; exit 1; }
fi

# esbuild, which loads input.ts, is our one native library, and the zip may come from another kind of machine.
native=@esbuild/linux-$(node -p process.arch)
if [ ! -d "verdict/node_modules/$native" ]; then
  mkdir -p "verdict/node_modules/$native"
  version=$(node -p 'require("./verdict/node_modules/esbuild/package.json").version')
  (cd "verdict/node_modules/$native" && tar -xzf "$(npm pack --silent "$native@$version")" --strip-components=1)
fi
chmod +x "verdict/node_modules/$native/bin/esbuild"

if [ -f starters.tar ]; then tar -xf starters.tar --no-same-owner; fi

# A virtual environment cannot be moved, so each is made again. It has three lines: its path, options and packages.
while IFS= read -r -u 3 path && read -r -u 3 -a options && read -r -u 3 -a requirements; do
  python3 -m venv "${options[@]}" "$path"
  if [ ${#requirements[@]} -gt 0 ]; then "$path/bin/python" -m pip install --no-deps "${requirements[@]}"; fi
done 3<environments.txt

# The teacher's own additions, which may have been saved on Windows.
if [ -f problem/autograder-setup.sh ]; then
  (cd problem && bash -e <(sed '1s/^\xef\xbb\xbf//; s/\r$//' autograder-setup.sh))
fi

# Tests and answers are made now, so a broken problem fails this build and no student waits for them.
mapfile -t flags <flags.txt
node verdict/dist/cli/main.js generate problem "${flags[@]}" --out "$root/generated"
rm -rf "$root/generated"
