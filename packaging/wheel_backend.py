"""Lets pip build the Python package with CMake, with nothing to download. It needs no Qt."""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    version = re.findall(r"project\(Zoopraxis VERSION (\S+)", Path("CMakeLists.txt").read_text())[0]
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}-{re.sub('[-.]', '_', sysconfig.get_platform())}"
    with tempfile.TemporaryDirectory() as build:
        options = [f"-DPython_EXECUTABLE={sys.executable}", "-DZOOPRAXIS_PYTHON_ONLY=ON"]
        subprocess.run(["cmake", "-S", ".", "-B", build, "-G", "Ninja", *options], check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(min(os.cpu_count() or 1, 4)))
        subprocess.run(["cmake", "--build", build, "--parallel", jobs], check=True)
        files = {f"zoopraxis/{path.name}": path.read_bytes() for path in Path(build, "python/zoopraxis").iterdir()}

    info = f"zoopraxis-{version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: zoopraxis\nVersion: {version}\nRequires-Dist: numpy\n"
    files[f"{info}/METADATA"] = metadata.encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    files[f"{info}/LICENSE"] = Path("LICENSE").read_bytes()
    record = f"{info}/RECORD,,\n"
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        record += f"{name},sha256={digest},{len(content)}\n"
    files[f"{info}/RECORD"] = record.encode()

    wheel = f"zoopraxis-{version}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return wheel
