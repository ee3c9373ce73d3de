"""A real UCI process that plays at once, as well or as badly as its options say."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import chess

OPTIONS = """\
option name Style type combo default random var random var greedy
option name Fault type combo default none var none var crash var hang var illegal var null var slow var error
option name Fault Move type spin default 3 min 0 max 500
option name Score type spin default 0 min -5000 max 5000
option name Salt File type string default <empty>
option name Log type string default <empty>
option name Gate type string default <empty>
option name Threads type spin default 1 min 1 max 1024
option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default 1000 min 500 max 1500"""

options = {"Style": "random", "Fault": "none", "Fault Move": "3", "Score": "0"}
board, moves_made, games_begun, salt = chess.Board(), 0, 0, ""


def misbehave(fault):
    if fault == "crash":
        print("out of cheese", file=sys.stderr, flush=True)
        os._exit(3)
    if fault == "hang":
        subprocess.run([sys.executable, "-c", "import time; time.sleep(300)"])
    if fault == "slow":
        time.sleep(300)
    if fault == "error":
        print('info string error: mine.py:7: {bad} "thing" <b>')
    return {"illegal": "a1a1", "null": "0000"}.get(fault)


def choose():
    moves = sorted(board.legal_moves, key=str)
    random.Random(board.fen() + salt).shuffle(moves)
    if options["Style"] == "greedy":
        for move in moves:
            board.push(move)
            mates = board.is_checkmate()
            board.pop()
            if mates:
                return move
        moves.sort(key=lambda move: not board.is_capture(move))
    return moves[0]


for line in sys.stdin:
    command, _, rest = line.strip().partition(" ")
    if "Log" in options:
        with open(options["Log"], "a") as log:
            log.write(line)
    if command == "uci":
        print(f"id name Toy <i>1</i>\n{OPTIONS}\nuciok")
    elif command == "setoption":
        name, _, value = rest.removeprefix("name ").partition(" value ")
        options[name] = value
        if name == "Salt File" and not os.path.isfile(value):
            print(f"info string error: cannot read {value}")
        elif name == "Salt File":
            salt = Path(value).read_text()
    elif command == "hello":
        print("greeted", file=sys.stderr, flush=True)
    elif command == "isready":
        print("readyok")
    elif command == "ucinewgame":
        moves_made, games_begun = 0, games_begun + 1
        # The third game waits for the gate to open, so that a test can act in the middle of a run.
        while games_begun == 3 and "Gate" in options and not os.path.isdir(options["Gate"]):
            time.sleep(0.05)
    elif command == "position":
        start, _, moves = rest.partition(" moves ")
        board = chess.Board(chess.STARTING_FEN if start == "startpos" else start.removeprefix("fen "))
        for move in moves.split():
            board.push(chess.Move.from_uci(move))
    elif command == "go":
        moves_made += 1
        wrong = misbehave(options["Fault"]) if moves_made == int(options["Fault Move"]) else None
        print(f"info depth 2 score cp {options['Score']} nodes 9\ninfo depth 2 multipv 2 score cp -999")
        print(f"bestmove {wrong or choose()}")
    elif command == "quit":
        break
    sys.stdout.flush()
