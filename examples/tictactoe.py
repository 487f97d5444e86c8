"""Tic-tac-toe. The players' moves differ, so the position says whose turn it is."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def start():
    return "." * 9, "X"

def result(board, turn):
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return "P"  # the other player has just made a line
    return None if "." in board else "D"

def moves(board, turn):
    for cell, mark in enumerate(board):
        if mark == ".":
            yield board[:cell] + turn + board[cell + 1:], "O" if turn == "X" else "X"
