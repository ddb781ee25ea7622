# shellcheck shell=bash
# Source this from bash to use what interop/setup installs. It installs nothing.
export RIG_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/reins-rig
export ACP_AGENTS_DIR=$RIG_CACHE/agents
export PATH=$RIG_CACHE/node/bin:$PATH
