"""A small real language model behind llama.cpp's server.

Its makers publish no GGUF file of it, and llama.cpp's own converter needs PyTorch.
"""

import json
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import numpy as np

from tests.support.processes import Process, free_port, wait_until

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"


@contextmanager
def llama_server(model_file, *options):
    """Gives its address."""
    port = free_port()
    command = ["llama-server", "--model", model_file, "--host", "127.0.0.1", "--port", str(port)]
    command += ["--threads", "1", "--device", "none", "--no-warmup", "--fit", "off", *options]

    def is_ready():
        assert server.poll() is None, "llama-server ended"
        with suppress(URLError):
            return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/health").read()

    with Process(command, stdout=subprocess.DEVNULL) as server:
        wait_until(is_ready)
        yield f"http://127.0.0.1:{port}/v1"


def write_gguf(path):
    import gguf
    from huggingface_hub import hf_hub_download

    def read(name):
        return json.loads(Path(hf_hub_download(NAME, name)).read_bytes())

    config, tokenizer = read("config.json"), read("tokenizer.json")
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if each in special else kinds.NORMAL for each in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(read("tokenizer_config.json")["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    half_head = config["hidden_size"] // config["num_attention_heads"] // 2
    for name, weights in _tensors(hf_hub_download(NAME, "model.safetensors")):
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring rows of a head, and Transformers its two halves.
            halves = weights.reshape(-1, 2, half_head, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _tensors(path):
    from safetensors import deserialize

    for name, tensor in deserialize(Path(path).read_bytes()):
        # numpy has no bfloat16, which is the upper half of a float32.
        assert tensor["dtype"] == "BF16"
        bits = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16
        yield name, bits.view(np.float32).reshape(tensor["shape"])
