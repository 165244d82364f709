"""The commands and their options."""

import gc
import io
import multiprocessing
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from signkeys.cli.overwriting import confirm_replacing
from signkeys.core.errors import SignKeysError, tell
from signkeys.core.native import single_threaded
from signkeys.core.resources import ASSETS, MODELS
from signkeys.evaluation.choices import Method, Part

_YOUNG_OBJECTS = 20_000  # At Python's 700, a tenth of the start goes on searching new modules for garbage.

app = typer.Typer(
    help="A keyboard for people who fingerspell the American Sign Language alphabet.",
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print local variables, and so typed text.
)

Models = Annotated[Path, typer.Option(help="A folder that `train` wrote.", show_default="the shipped models")]
Source = Annotated[str | None, typer.Option(help="A camera's index or name, a URL, or a file.")]
Profile = Annotated[str | None, typer.Option(metavar="NAME", show_default="the one in the settings")]
NamedProfile = Annotated[str, typer.Option(metavar="NAME", help="It is created if it does not exist.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that exists, without asking.")]


@app.callback(invoke_without_command=True)
def run_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        run()


@app.command()
def run(
    source: Source = None,
    profile: Profile = None,
    awake: Annotated[bool, typer.Option("--awake", help="Start typing at once, with no wake sign.")] = False,
    no_ui: Annotated[bool, typer.Option("--no-ui", help="Run with no tray or window.")] = False,
    need_camera: Annotated[bool, typer.Option("--need-camera", help="End, and do not wait, if there is none.")] = False,
    no_keys: Annotated[bool, typer.Option("--no-keys", help="Read and show, but send no keystroke.")] = False,
) -> None:
    """Watch the camera and type into the focused application."""
    from signkeys.cli.run import run_service

    run_service(source, profile, awake, not no_ui, need_camera, keys=not no_keys)


@app.command()
def toggle() -> None:
    """Switch the running SignKeys between typing and standby, and print its state."""
    from signkeys.service.control import Ask, ask

    print(ask(Ask.TOGGLE))


@app.command()
def calibrate(
    profile: NamedProfile,
    labels: Annotated[
        Path | None, typer.Option("--from", metavar="LABELS.csv|TAKES.npz", help="Recordings of letters or words.")
    ] = None,
    source: Source = None,
    restore: Annotated[bool, typer.Option("--restore", help="Go back to the previous calibration.")] = False,
) -> None:
    """Teach SignKeys a signer's own letters, with the wizard or from recordings."""
    if labels and restore:
        raise typer.BadParameter("Give --from or --restore, not both.")
    if labels or restore:
        from signkeys.cli import calibrate

        raise typer.Exit(calibrate.calibrate_from(labels, profile) if labels else calibrate.restore(profile))
    from signkeys.cli.run import open_window
    from signkeys.core.edits import WindowKind

    open_window(source, WindowKind.CALIBRATE, profile)


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE.npz")], profile: Profile = None, force: Force = False
) -> None:
    """Write a signer's practice recordings to a file: hand landmarks and our phrases, with no pictures."""
    from signkeys.cli.calibrate import export_practice

    confirm_replacing(file, force=force)
    export_practice(profile, file)


@app.command()
def teach(
    text: Annotated[str, typer.Argument(help="What the sign types.")],
    profile: NamedProfile,
    clips: Annotated[list[Path] | None, typer.Argument(metavar="[--from CLIP...]", show_default=False)] = None,
    first: Annotated[list[Path] | None, typer.Option("--from", metavar="CLIP...", help="3 to 5 takes.")] = None,
    command: Annotated[
        bool, typer.Option("--command", help="TEXT names a command, a key or a shortcut, such as ctrl+s.")
    ] = False,
    source: Source = None,
) -> None:
    """Teach a whole-word sign, at the camera or from clips."""
    from signkeys.profiles.format import checked_meaning
    from signkeys.settings.model import refusing

    if clips and not first:
        raise typer.BadParameter("Put a text of several words in quotes, and --from before the clips.")
    with refusing():
        text = checked_meaning(text, command)
    if first:
        from signkeys.cli.teach import teach_from

        return teach_from([*first, *(clips or ())], text, command, profile)
    from signkeys.cli.run import open_window
    from signkeys.core.edits import WindowKind

    return open_window(source, WindowKind.TEACH, profile, text, command)


@app.command()
def doctor(
    source: Source = None,
    report: Annotated[
        bool, typer.Option("--report", help="Print what a bug report needs. It holds no picture, text or name.")
    ] = False,
) -> None:
    """Check the camera, light, keyboard, models, tray, speech and profile, and say how to mend each."""
    from signkeys.cli.doctor import print_findings

    raise typer.Exit(print_findings(source, report))


@app.command()
def bench(
    clips: Annotated[list[Path] | None, typer.Argument(help="Of spelling.", show_default="a synthetic one")] = None,
    install_peer: Annotated[bool, typer.Option("--install-peer", help="Download MediaPipe 0.10.21, once.")] = False,
    peer: Annotated[Path | None, typer.Option(help="A Python that has MediaPipe 0.10.21.")] = None,
    soak: Annotated[float, typer.Option(min=0, help="Also watch the service's memory for this many minutes.")] = 0,
) -> None:
    """Measure CPU time by stage, beside MediaPipe Hands, and the tray service's CPU and memory."""
    from signkeys.evaluation.bench.report import print_benchmark

    print_benchmark(clips or [], peer, install_peer, soak)


@app.command()
def demo() -> None:
    """Read a bundled recording and print the text. Needs no camera or display."""
    from signkeys.engine.replay import replay_file
    from signkeys.engine.scorer import FrameScorer
    from signkeys.settings.model import Settings

    tell(f"Reading {ASSETS / 'demo.mp4'}, in which a synthetic hand fingerspells.")
    print(replay_file(ASSETS / "demo.mp4", FrameScorer(), Settings()).text)


@app.command()
def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Videos, pictures or .npz files of takes.")],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON a file or take, with the events.")] = False,
    profile: Profile = None,
) -> None:
    """Print what each video or take would type, or each picture's likeliest letter. Sends no keystroke."""
    from signkeys.cli.replay import replay_files

    raise typer.Exit(replay_files(files, as_json, profile))


@app.command()
def evaluate(
    labels: Annotated[
        Path, typer.Argument(metavar="LABELS.csv|TAKES.npz", help="A table of file, text and signer, or takes.")
    ],
    confusion: Annotated[Path | None, typer.Option(help="Also draw a confusion picture here.")] = None,
    method: Annotated[Method, typer.Option(help="`paper` needs --models, and reads pictures only.")] = Method.BOTH,
    models: Models = MODELS,
    profile: Profile = None,
    signs: Annotated[
        bool, typer.Option("--signs", help="Each video is one word sign: print the table by stream.")
    ] = False,
    force: Force = False,
) -> None:
    """Print error rates by signer and by letter."""
    from signkeys.evaluation.evaluate import print_evaluation, print_sign_evaluation

    if signs and (confusion or profile or method is not Method.BOTH):
        raise typer.BadParameter("--confusion, --method and --profile are not for --signs.")
    if signs:
        raise typer.Exit(print_sign_evaluation(labels, models))
    confirm_replacing(confusion, force=force)
    raise typer.Exit(print_evaluation(labels, confusion, method, models, profile))


@app.command()
def measure(
    dev: Annotated[Path, typer.Argument(help="The folder of recordings that no model was trained on.")],
    models: Models = MODELS,
    only: Part | None = None,
    curve: Annotated[Path | None, typer.Option(help="Also draw missed spelling against stray text here.")] = None,
    force: Force = False,
) -> None:
    """Print the figures of the manual's page on accuracy."""
    from signkeys.evaluation.measure.report import print_figures

    confirm_replacing(curve, force=force)
    print_figures(dev, models, only, curve)


@app.command()
def film(
    text: Annotated[str | None, typer.Argument(help="Letters, digits, spaces and the marks . - /")] = None,
    video: Annotated[Path | None, typer.Argument(metavar="FILE.mp4")] = None,
    wpm: Annotated[float, typer.Option(min=2, max=120, help="Words a minute.")] = 25,
    seed: Annotated[int, typer.Option(min=0, help="Each gives other strokes of J and Z.")] = 0,
    unmarked: Annotated[bool, typer.Option("--unmarked", help="Mark no gap between words.")] = False,
    chart: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Draw the command signs.")] = None,
    force: Force = False,
) -> None:
    """Film a synthetic hand that spells TEXT, or draw the command signs."""
    from signkeys.synthetic.chart import save_chart
    from signkeys.synthetic.film import film_spelling

    if (text is None) != (video is None) or not (video or chart):
        raise typer.BadParameter("Give a text in quotes and a file for the film, or --chart.")
    confirm_replacing(video, chart, force=force)
    if text is not None and video:
        film_spelling(text, video, wpm, seed, unmarked)
    if chart:
        save_chart(chart)


@app.command()
def train(
    data: Annotated[
        Path | None,
        typer.Argument(
            help="The folder that holds stills, poses, takes, words and text. Or a labels.csv of sign videos."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(show_default="the shipped models, ./baseline, ./own-signs or ./own-reader")
    ] = None,
    baseline: Annotated[bool, typer.Option("--baseline", help="Train the first paper's pipeline instead.")] = False,
    reading: Annotated[bool, typer.Option("--reading", help="Train only the reader and the detector.")] = False,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    effort: Annotated[float, typer.Option(min=0.001, help="Scales the length of every stage.")] = 1.0,
    spelling: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE.npz|FOLDER", help="Train the reader on what `export` wrote, or on Google's corpus."),
    ] = None,
    test: Annotated[
        list[str] | None, typer.Option(metavar="SIGNER", help="Of sign videos or spelling: leave this one out.")
    ] = None,
) -> None:
    """Rebuild the models, or train them on your own signs or spelling. Needs the extra `train`."""
    from signkeys.training.command import train_models, train_on_sign_videos, train_on_spelling

    if data is None:
        if baseline or reading or not spelling:
            raise typer.BadParameter("Give the folder of training data, or --spelling alone.")
        raise typer.Exit(train_on_spelling(spelling, MODELS, out or Path("own-reader"), seed, effort, test or []))
    if data.is_file():
        if baseline or reading or spelling:
            raise typer.BadParameter("--baseline, --reading and --spelling are not for sign videos.")
        raise typer.Exit(train_on_sign_videos(data, out or Path("own-signs"), seed, effort, test or []))
    if test and not spelling:
        raise typer.BadParameter("--test is for sign videos and --spelling.")
    if baseline and reading:
        raise typer.BadParameter("Give --baseline or --reading, and not both.")
    out = out or (Path("baseline") if baseline else MODELS)
    train_models(data, out, baseline, reading, seed, effort, spelling or [])
    if spelling and not baseline:
        train_on_spelling(spelling, out, out, seed, effort, test or [])


def main() -> None:
    multiprocessing.freeze_support()  # An installed SignKeys is also its own speech process.
    for stream in ("stdout", "stderr"):  # With no console, as on Windows at login, there are none.
        if getattr(sys, stream) is None:
            setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    # OpenCV and FFmpeg would bury our one message under their own. They read these when first used.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    single_threaded()
    gc.set_threshold(_YOUNG_OBJECTS)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A file's name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="signkeys")
    except SignKeysError as error:
        tell(error)
        sys.exit(error.status)
    except MemoryError:
        tell("There is not enough memory. Close other programs, and try again.")
        sys.exit(1)
