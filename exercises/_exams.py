"""The twelve-week course's two specimen exams, for a pencil, a calculator and a normal table."""

from exercises import Homework, _final, _midterm

EXAMS = {
    "midterm": [
        Homework(101, [1, 15], _midterm.jury),
        Homework(102, [16], _midterm.two_forges),
        Homework(103, [2, 17], _midterm.angler),
        Homework(104, [4, 5], _midterm.goblin),
    ],
    "final": [
        Homework(201, [16, 18], _final.two_quivers),
        Homework(202, [7, 19], _final.granary),
        Homework(203, [17, 20], _final.lighthouse),
        Homework(204, [9, 10, 11], _final.seeds),
        Homework(205, [21], _final.tides),
        Homework(206, [22], _final.last_offer),
    ],
}
