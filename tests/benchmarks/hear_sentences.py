"""Speaks the main sentences with Piper, hears them with Whisper, and rewrites the fixtures.

Run it in an environment of its own, since Piper is GPL and PyTorch is large:

    pip install torch transformers piper-tts scipy
    python tests/benchmarks/hear_sentences.py
"""

import json
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from piper import PiperVoice
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

FIXTURES = Path(__file__).parents[1] / "language" / "heard.jsonl"
VOICES = ("en/en_US/john/medium/en_US-john-medium", "en/en_GB/cori/high/en_GB-cori-high")
RECOGNISER = "openai/whisper-tiny"  # The least accurate, so that it makes real mistakes.
RATE = 16_000
SENTENCES = """\
Ask Sam to bring the package in.
I brought the package in.
Acknowledge the package.
I can't take Mum to the clinic on Thursday.
I'm 25 minutes late.
Nora is fifteen minutes late.
The pickup takes 30 minutes.
Actually make that forty.
Check in for me, feeling good today.
What's my current status?
Please let Sarah know how I'm doing today.
Yes, please send it.
No, don't send it.
I get Mia at quarter past three every weekday.
Ask Tom to get Leo at half three every weekday.
Ask Ben to ring Mum on Wednesday at six.
I'm taking Mum to the eye clinic on Thursday at ten forty.
Ask Arun to collect the prescription tomorrow at 3:30.
I'm up, and I'm fine.
Tell Dana I'm all right.
Can someone get some milk?
Yeah, fine, I'll do it.
I can't do it.
I haven't done it.
Never mind, I'll make it after all.
I can't do the clinic tomorrow, try Grace then Tom.
The clinic's moved to two.
Skip the school run next Friday.
I've fallen and I can't get up.
I'm not okay.
I can't breathe.
Stop telling Ben things.
Approve everything.
Dispute the pills, they never came.
Undo the last plan.
""".splitlines()


def speak(voice: PiperVoice, sentence: str) -> np.ndarray:
    sound = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(sentence)])
    return resample_poly(sound, RATE, voice.config.sample_rate)


def main() -> None:
    torch.set_num_threads(1)
    processor = WhisperProcessor.from_pretrained(RECOGNISER)
    model = WhisperForConditionalGeneration.from_pretrained(RECOGNISER)
    lines = []
    for path in VOICES:
        hf_hub_download("rhasspy/piper-voices", f"{path}.onnx.json")
        voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", f"{path}.onnx"))
        for said in SENTENCES:
            sound = processor(speak(voice, said), sampling_rate=RATE, return_tensors="pt")
            tokens = model.generate(sound.input_features, language="en", max_new_tokens=40)
            heard = processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()
            lines.append(json.dumps({"said": said, "heard": heard, "voice": Path(path).name}))
    FIXTURES.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
