"""Staircase Nim on the gaps left of the stones, each counted mod 3."""


def is_lost(board: str) -> bool:
    worth = 0
    for gap in board.split("X")[-2::-2]:
        worth ^= len(gap) % 3
    return worth == 0


class SlideGame:
    def waysToWin(self, board: str) -> int:
        wins = 0
        for start in range(len(board)):
            for before, after in ((".X", "X."), ("..X", "X..")):
                if board.startswith(before, start):
                    wins += is_lost(board[:start] + after + board[start + len(after) :])
        return wins
