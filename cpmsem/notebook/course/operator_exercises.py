"""The exercises whose answers are numbers, matrices or functions."""

from __future__ import annotations

from typing import Any

import numpy as np

from cpmsem.notebook.course.answers import (
    as_array,
    as_number,
    as_operators,
    call,
    close,
    compare,
    require,
)
from cpmsem.operators import (
    Operator,
    bmult,
    k_e,
    k_max,
    kmult,
    mult,
    negate,
    satisfaction,
    split,
)

_IDENTITY = Operator.identity(2)


def _trial_pairs() -> list[tuple[np.ndarray, np.ndarray]]:
    """Operators that neither commute nor are ordered, so that each mistake has its own result."""
    a = np.array([[0.7, 0.2, 0.1], [0.2, 0.3, 0.1], [0.1, 0.1, 0.6]])
    b = np.array([[0.3, 0.1, 0.2], [0.1, 0.8, 0.0], [0.2, 0.0, 0.4]])
    return [(a, b), (b, a), (a[:2, :2], a[:2, :2] + b[:2, :2])]


def _mixture(answer: Any) -> str:
    seal, goldfish = np.array([0.6, 0.8]), np.array([0.0, 1.0])
    pure = np.outer(seal, seal), np.outer(goldfish, goldfish)
    require(
        not (isinstance(answer, np.ndarray) and answer.ndim == 1),
        "That is a vector: a superposition. A mixture adds the operators |v⟩⟨v|, not the kets.",
    )
    given = as_array(answer, (2, 2))
    require(
        not (given.any() and abs(np.linalg.det(given)) < 1e-9),
        "Your operator has rank 1, so it is one pure state. Did you add the kets first? Make each "
        "|v⟩⟨v|, and then add.",
    )
    mistakes = [
        (0.75 * pure[0] + 0.25 * pure[1], "The weights are the wrong way round."),
        (pure[0] / 16 + pure[1] * 9 / 16, "A weight on a ket gets squared. Put it on |v⟩⟨v|."),
        (pure[0] + pure[1], "The weights are missing: the trace should be 1."),
        (
            np.diag([0.25, 0.75]),
            "The weights would be the diagonal only if seal and goldfish were the basis vectors.",
        ),
    ]
    compare(given, 0.25 * pure[0] + 0.75 * pure[1], mistakes, "Add p·|v⟩⟨v| for the two animals.")
    return "Its eigenvalues are not ¼ and ¾, because the two kets are not orthogonal."


def _witness(answer: Any) -> str:
    ket = as_array(answer, (2,), "The ket")
    require(ket.any(), "The zero vector is not a state.")
    state = Operator.pure(ket / np.linalg.norm(ket))
    a, b = (satisfaction(state, m) for m in ([[0.5, 0.4], [0.4, 0.5]], [[0.7, 0], [0, 0.6]]))
    advice = "No basis vector will do" if not ket.all() else "Look where A's ellipse sticks out"
    require(a > b, f"Your state satisfies A to {a:.3f}, but B to {b:.3f}. {advice}.")
    return f"It satisfies A to {a:.3f} and B to only {b:.3f}, so A does not entail B."


def _not_entrywise(answer: Any) -> str:
    a, b = as_operators(answer, "A", "B")
    require(
        a <= b,
        f"A ⊑ B fails: B − A has the eigenvalue {np.linalg.eigvalsh(b - a)[0]:.3g}. "
        "Try choosing a positive D first, and taking B = A + D.",
    )
    require(
        (b - a).real.min() < -1e-12,
        "A ⊑ B holds, but no entry of A is larger than B's. A positive operator has no negative "
        "entry on its diagonal. Can B − A have one elsewhere?",
    )
    return "The order is about every direction, and the entries depend on a choice of basis."


def _own_k_e(answer: Any) -> str:
    norm = np.linalg.norm
    for a, b in _trial_pairs():
        given, wanted = as_number(call(answer, a, b)), k_e(a, b)
        surplus, error = (part.matrix for part in split(a, b))
        mistakes = [
            (1 - wanted, "That is ‖E‖/‖A‖, the size of the error. Take it from 1."),
            (1 - norm(surplus) / norm(a), "You have used D. E has B − A's negative eigenvalues."),
            (1 - norm(error) / norm(b), "Divide by the norm of A, not by that of B."),
            (1 - error.trace() / a.trace(), "Use the Frobenius norm, not the trace."),
            (1 - error.trace() / norm(a), "‖E‖ is the root of the summed squares of eigenvalues."),
            (1 - norm(error, 2) / norm(a, 2), "Use the Frobenius norm, not the top eigenvalue."),
            (
                1 - norm(np.minimum(b - a, 0)) / norm(a),
                "You have kept the negative entries of B − A. E has its negative eigenvalues.",
            ),
        ]
        otherwise = f"For A = {a.tolist()} and B = {b.round(9).tolist()}, k_E is {wanted:.3f}"
        compare(given, wanted, mistakes, f"{otherwise}, and yours is {given:.3f}.")
    return "One spectrum is all that it needs, and no inverse."


def _measures_disagree(answer: Any) -> str:
    a, b = as_operators(answer, "A", "B")
    require(a.rank == 2, "A should have full rank, so give it two eigenvalues above 0.")
    require(
        k_max(a, b) == 0,
        f"k_max is {k_max(a, b):.3g}. It is 0 only if A's support sticks out of B's, so B cannot "
        "have full rank.",
    )
    require(
        k_e(a, b) > 0.9,
        f"k_max is 0, but k_E is only {k_e(a, b):.3f}. Make the part of A that sticks out smaller.",
    )
    return "Real word vectors are never exactly aligned, which is why k_E was introduced."


def _own_bmult(answer: Any) -> str:
    for a, b in _trial_pairs():
        given = as_array(call(answer, a, b), a.shape, "The result")
        require(
            close(given, given.conj().T),
            "Your result is not symmetric, so it is not positive. Put B^½ on both sides of A.",
        )
        root = Operator(b).eigenvectors @ Operator(b).factor.T
        mistakes = [
            (bmult(b, a).matrix, "A and B have changed places: the square root is of B."),
            (b @ a @ b, "That is BAB. Take the square root of B first."),
            (
                np.sqrt(b) @ a @ np.sqrt(b),
                "np.sqrt takes the root of each entry. B^½ has the roots of B's eigenvalues.",
            ),
            (root * a * root, "In NumPy, * multiplies entry by entry. The matrix product is @."),
            (a * b, "That is Mult, the entrywise product. The matrix product is @."),
        ]
        otherwise = (
            "Check that your B^½ squares to B. eigh gives eigenvectors as columns, not rows."
        )
        compare(given, bmult(a, b).matrix, mistakes, otherwise)
    return "It has the form KAK†, so for a fixed B it is a completely positive map."


def _kmult_by_hand(answer: Any) -> str:
    a, b = [[1, 0], [0, 0]], [[0.75, 0.25], [0.25, 0.75]]
    mistakes = [
        (mult(a, b).matrix, "That is Mult, in the standard basis. KMult uses B's eigenbasis."),
        (bmult(a, b).matrix, "That is BMult. KMult drops the terms between different eigenspaces."),
        (np.eye(2) / 2, "You have added up each PAP, but without its eigenvalue p."),
        (np.diag([0.5, 0.25]), "Right, in B's eigenbasis. Now write it in the standard basis."),
        ([[0.375, -0.125], [-0.125, 0.375]], "The eigenvalue 1 belongs to (1, 1), not (1, −1)."),
    ]
    otherwise = "B has the eigenvalues 1 and ½, on (1, 1)/√2 and (1, −1)/√2. Work out each PAP."
    compare(as_array(answer, (2, 2)), kmult(a, b).matrix, mistakes, otherwise)
    return "The pure state has become mixed, and it now commutes with B."


def _not_monotone(answer: Any) -> str:
    b, c = as_operators(answer, "B", "C")
    require(b <= c, "B ⊑ C fails, so this would show nothing. Start from C = I, and lower it.")
    a = Operator([[0.5, 0.5], [0.5, 0.5]])
    require(
        not bmult(a, b) <= bmult(a, c),
        "The two results are still in order. Both are pure, so they will not be if they point in "
        "different directions. Choose a B that turns (1, 1), and a C that does not.",
    )
    return "So under BMult, a more general verb need not give a more general sentence."


def _negation_loses_k_max(answer: Any) -> str:
    a, b = as_operators(answer, "A", "B")
    require(a <= _IDENTITY and b <= _IDENTITY, "Both must lie below I, or I − A is not positive.")
    forward, back = k_max(a, b), k_max(negate(b), negate(a))
    require(forward > 0.5 - 1e-9, f"k_max(A, B) is only {forward:.3f}.")
    require(not a <= b, "Here A ⊑ B, and the crisp order does reverse. Aim for a k_max below 1.")
    require(
        back == 0,
        f"k_max(¬B, ¬A) is {back:.3f}. For 0, ¬A needs a kernel, so A needs the eigenvalue 1.",
    )
    return "The order reverses, and k_BA with it, but k_max does not pass through negation."


EXERCISES = {
    "3.1": _mixture,
    "3.2": _witness,
    "3.3": _not_entrywise,
    "4.2": _own_k_e,
    "4.3": _measures_disagree,
    "5.1": _own_bmult,
    "5.2": _kmult_by_hand,
    "5.3": _not_monotone,
    "6.1": _negation_loses_k_max,
}
