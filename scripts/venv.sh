# Sourced by ./run and ./test, which set $root. Progress goes to standard error.

refuse() {
    echo "$1" >&2
    exit 1
}

find_python() {
    for candidate in python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    refuse "Parlour needs Python 3.11 or later, and there is none on the PATH."
}

# Makes .venv and installs a requirements file into it, unless that is already done.
install_requirements() {
    venv="$root/.venv"
    python="$venv/bin/python"
    # The copy is made last, so an install that was cut short is taken up again.
    if [ -x "$python" ] && cmp -s "$root/$1" "$venv/$1"; then
        return
    fi
    if ! "$python" -m pip --version >/dev/null 2>&1; then
        system_python=$(find_python) || exit 1
        echo "Making $venv" >&2
        "$system_python" -m venv --clear "$venv" >&2 ||
            refuse "Cannot make $venv. On Debian or Ubuntu, install python3-venv."
    fi
    echo "Installing $1. This takes a minute or two, once." >&2
    "$python" -m pip install --quiet --disable-pip-version-check -r "$root/$1" >&2 ||
        refuse "Cannot install $1. Check the network, then try again."
    cp "$root/$1" "$venv/$1"
}
