# shellcheck shell=bash
# What ./dev takes from Debian: packages, sources, and whole suites beside the system.

as_root=()
((EUID == 0)) || as_root=(sudo)

# Installs whichever of these Debian packages are missing, or names them where it can't.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "dev: this needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || command -v sudo >/dev/null || { echo "dev: as root, run: apt-get install ${missing[*]}" >&2 && exit 1; }
    echo "dev: installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# The one that this system uses.
mirror() {
    first_mirror() { apt-get indextargets --format "\$(REPO_URI)" 'Label: Debian' | sort -u | grep -m 1 .; }
    first_mirror || { "${as_root[@]}" apt-get update -qq >&2 && first_mirror; } ||
        { echo "dev: this needs Debian" >&2 && return 1; }
}

# unpack_suite FOLDER SUITE MMDEBSTRAP_FLAG...: a tree of Debian's packages that changes nothing outside FOLDER.
unpack_suite() {
    [[ ! -d $1 ]] || return 0
    local from
    from=$(mirror)
    need mmdebstrap
    mkdir -p "$(dirname "$1")"
    apt-config dump Acquire >"$1.conf"
    "${as_root[@]}" rm -rf --one-file-system "$1.partial"
    "${as_root[@]}" unshare --mount mmdebstrap --quiet --aptopt="$1.conf" "${@:3}" "$2" "$1.partial" "$from"
    "${as_root[@]}" chown -R "$EUID" "$1.partial"
    mv "$1.partial" "$1"
}

# Unpacks the source of a package of Debian 12, with Debian's patches, into build/sources/PACKAGE.
unpack_source() {
    local home=$PWD/build/sources from
    [[ ! -d $home/$1 ]] || return 0
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$home/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$home/lists" -o Dir::Cache="$home/lists" -o APT::Sandbox::User="$(id -un)")
    need dpkg-dev
    if [[ ! -e $home/lists/done ]]; then
        from=$(mirror) || return
        mkdir -p "$home/lists/partial"
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $from bookworm main" >"$home/sources.list"
        "${apt[@]}" update --error-on=any || return
        touch "$home/lists/done"
    fi
    (cd "$home" && "${apt[@]}" source "$1" >"$1.log" 2>&1 && mv "$1"-*/ "$1") || { cat "$home/$1.log" >&2 && return 1; }
}
