"""Open a network in ONNX Runtime."""

import numpy as np
import onnxruntime


def session_of(network: np.ndarray) -> onnxruntime.InferenceSession:
    """A text is too small to share out, so a call stays on its caller's thread."""
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = settings.inter_op_num_threads = 1
    settings.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(network.tobytes(), settings, ["CPUExecutionProvider"])
