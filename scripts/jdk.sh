# Sourced by the other scripts: points JAVA_HOME at a JDK 25 or newer, whatever the default java is.

is_jdk25() {
    [ -x "$1/bin/javac" ] && grep -Eq '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$1/release" 2>/dev/null
}

find_jdk25() {
    on_path=$(command -v javac) && on_path=$(readlink -f "$on_path")
    for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
        "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${CONDA_PREFIX:-}/lib/jvm" \
        /Library/Java/JavaVirtualMachines/*/Contents/Home; do
        if is_jdk25 "$home"; then
            echo "$home"
            return
        fi
    done
    echo "wavesmith: error: no JDK 25 was found. Install one (https://adoptium.net, or your system's" >&2
    echo "openjdk-25-jdk package), and set JAVA_HOME to it if it lies in an unusual place." >&2
    return 2
}

JAVA_HOME=$(find_jdk25) || exit 2
export JAVA_HOME
