"""kgbuild turns English documents into a knowledge graph of nested facts."""

import os

# onnxruntime reports its use to its maker unless this is set before it loads. kgbuild is offline.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
