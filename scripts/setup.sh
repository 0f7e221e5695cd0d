# Sourced by the other scripts. Everything that it says goes to standard error, so that their output stays clean.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

say() { printf 'envlight: %s\n' "$*" >&2; }

# On Debian or Ubuntu, install whichever of these packages are missing. Elsewhere, do nothing.
need_debian_packages() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    missing=
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    say "installing with ${as_root:+sudo }apt-get:$missing"
    # One unreachable source fails the update, though the packages may well be there.
    $as_root apt-get update -qq >&2 || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null ||
        say "that failed; going on without them"
}

need_vulkan() {
    if ls /usr/share/vulkan/icd.d/*.json /etc/vulkan/icd.d/*.json 2>/dev/null | grep -q .; then
        need_debian_packages libvulkan1
    else
        need_debian_packages libvulkan1 mesa-vulkan-drivers
    fi
}

make_venv() {
    for python in python3.15 python3 python3.14 python ''; do
        [ -n "$python" ] || { say "needs Python 3.14 or later, and found none on the PATH"; exit 1; }
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null && break
    done
    "$python" -c 'import ensurepip' 2>/dev/null ||
        need_debian_packages "$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
    "$python" -m venv "$venv" >&2
}

# Make .venv, with all the extras and the given dependency group, unless it is up to date with pyproject.toml.
need_environment() {
    stamp=$venv/installed-${1:-all}
    cmp -s "$root/pyproject.toml" "$stamp" && return 0
    say "installing envlight and its libraries into $venv"
    [ -x "$venv/bin/pip" ] || make_venv
    (cd "$root" && "$venv/bin/pip" install --quiet --disable-pip-version-check --editable '.[all]' ${1:+--group "$1"}) >&2
    "$venv/bin/python" -m compileall -q "$root/envlight" "$root/games" "$root/samples" >&2
    cp "$root/pyproject.toml" "$stamp"
    cp "$root/pyproject.toml" "$venv/installed-all"
}
