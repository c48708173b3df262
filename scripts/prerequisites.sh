# Sourced by the other scripts: finds what a task needs, says what is missing and why, and installs it.
# shellcheck shell=bash

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
# shellcheck disable=SC2034
TARGET=${CARGO_TARGET_DIR:-$PWD/target}
missing=()

# Standard output stays clean, since `scripts/run mcp` speaks a protocol on it.
say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }
has_library() { has pkg-config && pkg-config --exists "$1"; }
on_linux() { [ "$(uname)" = Linux ]; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

installer() {
  for name in apt-get dnf brew; do has "$name" && echo "$name" && return; done
  true
}

# need WHY APT DNF BREW CHECK...: notes that system's packages if the check fails.
need() {
  local why=$1 packages
  "${@:5}" && return
  case $(installer) in dnf) packages=$3 ;; brew) packages=$4 ;; *) packages=$2 ;; esac
  [ -n "$packages" ] || fail "Please install what this system has for \"$2\" ($why), and run this again."
  say "Missing: $packages, $why."
  # shellcheck disable=SC2206
  missing+=($packages)
}

install_missing() {
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing: ${missing[*]}"
  case $(installer) in
    apt-get)
      as_root apt-get update -qq
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
      ;;
    dnf) as_root dnf install -y "${missing[@]}" ;;
    brew) brew install "${missing[@]}" ;;
    *) fail "There is no apt, dnf or Homebrew here. Install these yourself, and run this again." ;;
  esac >&2 </dev/null
  missing=()
}

has_firefox() {
  [ -n "${FIREFOX_PATH:-}" ] || has firefox || has firefox-esr || has org.mozilla.firefox ||
    compgen -G "/Applications/Firefox*.app" >/dev/null ||
    compgen -G "/var/lib/flatpak/exports/bin/org.mozilla.firefox" >/dev/null
}

need_for_command_line() {
  local firefox=firefox-esr
  grep -qs '^ID=ubuntu\|^ID_LIKE=.*ubuntu' /etc/os-release && firefox=firefox
  need "to compile SQLite and TLS" build-essential "gcc gcc-c++ make" gcc has cc
  need "the browser that Foxhand drives" "$firefox" firefox homebrew/cask/firefox has_firefox
  has cargo || need "to fetch Rust" "curl ca-certificates" curl curl has curl
}

need_for_app() {
  on_linux || return 0
  need "to find libraries" pkg-config pkgconf-pkg-config "" has pkg-config
  need "for the app's window" libwebkit2gtk-4.1-dev webkit2gtk4.1-devel "" has_library webkit2gtk-4.1
  need "for the tray icon" libayatana-appindicator3-dev libayatana-appindicator-gtk3-devel "" \
    has_library ayatana-appindicator3-0.1
  need "to draw icons" librsvg2-dev librsvg2-devel "" has_library librsvg-2.0
}

need_node() {
  need "for the checks and the bundler" "nodejs npm" "nodejs npm" node has npm
}

ensure_rust() {
  local wanted found
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  found=$(rustc --version 2>/dev/null | cut -d' ' -f2) || true
  [ "$(printf '%s\n' "$wanted" "${found:-0}" | sort -V | head -n1)" = "$wanted" ] && return
  say "Missing: Rust $wanted or later, to build Foxhand. Installing it with rustup, for this user."
  has rustup || curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none >&2
  rustup toolchain install "$wanted" >&2
  export RUSTUP_TOOLCHAIN=$wanted PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
}

ensure_node_modules() {
  [ "$(node -p 'parseInt(process.versions.node)')" -ge 20 ] || fail "Please install Node 20 or later, and run this again."
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --loglevel error >&2
}

# fetch_test_models FOXHAND: the language model, once for all tests.
fetch_test_models() { FOXHAND_HOME=$TARGET/models-home "$1" models download >&2; }

fetch_django() { [ -d "$TARGET/django" ] || pip3 install --quiet --target "$TARGET/django" 'django==5.2.*' >&2; }

# They are large, so package.json does not have them.
fetch_clients() {
  [ -d "$TARGET/clients/node_modules" ] || npm install --prefix "$TARGET/clients" --ignore-scripts --loglevel error \
    @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 >&2
}

fetch_gitea() {
  [ -n "${GITEA_PATH:-}" ] || [ -x "$TARGET/gitea/bin/gitea" ] ||
    micromamba create --yes --quiet --prefix "$TARGET/gitea" --channel conda-forge gitea=1.25 >&2
}
