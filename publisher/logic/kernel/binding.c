/* The kernel for Python. Every argument is checked here, and the long calls release the GIL.
 * A shape is the tuple (width, height, rule3, either, codes of signs). */
#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <stdlib.h>
#include <string.h>

#include "kernel.h"

enum { MAX_NUMBERS = 4096 };

static int within(const char *name, long long value, long long low, long long high) {
    if (low <= value && value <= high) return 1;
    PyErr_Format(PyExc_ValueError, "%s is %lld, not from %lld to %lld", name, value, low, high);
    return 0;
}

static int to_shape(PyObject *object, void *address) {
    bp_shape *s = address;
    if (!PyTuple_Check(object)) {
        PyErr_SetString(PyExc_TypeError, "a shape is a tuple");
        return 0;
    }
    PyObject *codes;
    if (!PyArg_ParseTuple(object, "iippO!", &s->width, &s->height, &s->rule3, &s->either,
                          &PyTuple_Type, &codes) ||
        !within("width", s->width, BP_MIN_SIDE, BP_MAX_SIDE) ||
        !within("height", s->height, BP_MIN_SIDE, BP_MAX_SIDE))
        return 0;
    bp_clear_signs(s);
    for (Py_ssize_t i = 0; i < PyTuple_Size(codes); i++) {
        long long code = PyLong_AsLongLong(PyTuple_GetItem(codes, i));
        if (PyErr_Occurred() || !within("a sign's code", code, 0, 4 * BP_MAX_SQUARES)) return 0;
        if (!bp_add_sign(s, (int)code)) {
            PyErr_SetString(PyExc_ValueError, "each sign needs a place of its own in the grid");
            return 0;
        }
    }
    return 1;
}

static int copy_cells(const bp_shape *shape, PyObject *text, char *cells) {
    Py_ssize_t length;
    const char *from = PyUnicode_AsUTF8AndSize(text, &length);
    if (!from) return 0;
    if (length != shape->width * shape->height || strspn(from, "01.") != (size_t)length) {
        PyErr_SetString(PyExc_ValueError, "cells must be one of 0, 1 and . for each square");
        return 0;
    }
    memcpy(cells, from, (size_t)length);
    return 1;
}

static Py_ssize_t squares(const bp_shape *shape) { return shape->width * shape->height; }

static PyObject *reach(PyObject *module, PyObject *args) {
    bp_shape shape;
    PyObject *text;
    char cells[BP_MAX_SQUARES];
    int level, sound;
    if (!PyArg_ParseTuple(args, "O&Ui", to_shape, &shape, &text, &level) ||
        !copy_cells(&shape, text, cells) || !within("level", level, BP_EASY, BP_SEARCH))
        return NULL;
    Py_BEGIN_ALLOW_THREADS
    sound = bp_reach(&shape, cells, level);
    Py_END_ALLOW_THREADS
    if (!sound) Py_RETURN_NONE;
    return PyUnicode_FromStringAndSize(cells, squares(&shape));
}

static PyObject *grade(PyObject *module, PyObject *args) {
    bp_shape shape;
    PyObject *text;
    char cells[BP_MAX_SQUARES];
    int level, score;
    if (!PyArg_ParseTuple(args, "O&U", to_shape, &shape, &text) || !copy_cells(&shape, text, cells))
        return NULL;
    Py_BEGIN_ALLOW_THREADS
    level = bp_grade(&shape, cells, &score);
    Py_END_ALLOW_THREADS
    if (level == BP_NO_SOLUTION) Py_RETURN_NONE;
    return Py_BuildValue("iis#", level, score, cells, squares(&shape));
}

static PyObject *to_list(const uint16_t *values, int count) {
    PyObject *list = PyList_New(count);
    for (int i = 0; list && i < count; i++) {
        PyObject *value = PyLong_FromLong(values[i]);
        if (!value || PyList_SetItem(list, i, value) < 0) Py_CLEAR(list);
    }
    return list;
}

static PyObject *next_step(PyObject *module, PyObject *args) {
    bp_shape shape;
    PyObject *text;
    char cells[BP_MAX_SQUARES];
    bp_step s;
    int found;
    if (!PyArg_ParseTuple(args, "O&U", to_shape, &shape, &text) || !copy_cells(&shape, text, cells))
        return NULL;
    Py_BEGIN_ALLOW_THREADS
    found = bp_next_step(&shape, cells, &s);
    Py_END_ALLOW_THREADS
    if (!found) Py_RETURN_NONE;
    return Py_BuildValue("iiNNikNi", s.kind, s.line, to_list(s.because, s.because_count),
                         to_list(s.fills, s.fill_count), s.symbol, (unsigned long)s.twins,
                         to_list(s.chain, s.chain_count), s.broken);
}

static PyObject *search(PyObject *module, PyObject *args) {
    bp_shape shape;
    PyObject *text;
    char cells[BP_MAX_SQUARES];
    long long limit, patience;
    bp_found found;
    if (!PyArg_ParseTuple(args, "O&ULL", to_shape, &shape, &text, &limit, &patience) ||
        !copy_cells(&shape, text, cells) || !within("limit", limit, 1, INT64_MAX) ||
        !within("patience", patience, 1, INT64_MAX))
        return NULL;
    bp_room *room = malloc(sizeof *room);
    if (!room) return PyErr_NoMemory();
    Py_BEGIN_ALLOW_THREADS
    bp_search(&shape, cells, (uint64_t)limit, (uint64_t)patience, room, &found);
    Py_END_ALLOW_THREADS
    free(room);
    return Py_BuildValue("K(z#z#)i", (unsigned long long)found.number,
                         found.number > 0 ? found.solutions[0] : NULL, squares(&shape),
                         found.number > 1 ? found.solutions[1] : NULL, squares(&shape),
                         found.settled);
}

typedef struct {
    uint64_t number;
    int made, score, sign_count;
    char givens[BP_MAX_SQUARES], solution[BP_MAX_SQUARES];
    uint16_t *signs;
} order;

static int read_numbers(PyObject *numbers, order *orders, Py_ssize_t count) {
    for (Py_ssize_t i = 0; i < count; i++) {
        long long number = PyLong_AsLongLong(PyTuple_GetItem(numbers, i));
        if (PyErr_Occurred() || !within("number", number, 0, (1LL << 53) - 1)) return 0;
        orders[i].number = (uint64_t)number;
    }
    return 1;
}

static void make_one(bp_shape *shape, const bp_spec *spec, bp_room *room, bp_memo *memo, order *o) {
    char reached[BP_MAX_SQUARES];
    o->made = bp_make(shape, spec, o->number, room, memo, o->givens, o->solution);
    if (!o->made) return;
    o->sign_count = bp_list_signs(shape, o->signs);
    /* The grader is a second solver: it must agree on the level and on the solution. */
    memcpy(reached, o->givens, (size_t)squares(shape));
    if (bp_grade(shape, reached, &o->score) != spec->level ||
        memcmp(reached, o->solution, (size_t)squares(shape)))
        o->made = -1;
}

static PyObject *to_signs(const order *o, PyObject *by_code) {
    PyObject *signs = PyTuple_New(o->sign_count);
    for (int i = 0; signs && i < o->sign_count; i++) {
        PyObject *sign = PySequence_GetItem(by_code, o->signs[i]);
        if (!sign || PyTuple_SetItem(signs, i, sign) < 0) Py_CLEAR(signs);
    }
    return signs;
}

static PyObject *to_result(const bp_shape *shape, const order *o, PyObject *by_code) {
    if (o->made < 0)
        return PyErr_Format(PyExc_SystemError, "A generated puzzle failed its grade check.");
    if (!o->made) Py_RETURN_NONE;
    return Py_BuildValue("s#s#iN", o->givens, squares(shape), o->solution, squares(shape), o->score,
                         to_signs(o, by_code));
}

/* Many at a call, so that threads seldom wait for the GIL. `by_code` lists the object that stands
 * for each sign, or is None for puzzles without signs. */
static PyObject *make(PyObject *module, PyObject *args) {
    bp_shape shape;
    bp_spec spec;
    PyObject *by_code, *numbers, *results = NULL;
    if (!PyArg_ParseTuple(args, "O&iipOO!", to_shape, &shape, &spec.level, &spec.min_givens,
                          &spec.rotate, &by_code, &PyTuple_Type, &numbers) ||
        !within("width", shape.width, BP_MIN_GENERATED_SIDE, BP_MAX_SIDE) ||
        !within("height", shape.height, BP_MIN_GENERATED_SIDE, BP_MAX_SIDE) ||
        !within("level", spec.level, BP_EASY, BP_EXPERT) ||
        !within("min_givens", spec.min_givens, 0, BP_MAX_MIN_GIVENS) ||
        !within("the count of numbers", PyTuple_Size(numbers), 1, MAX_NUMBERS))
        return NULL;
    spec.signs = by_code != Py_None;
    Py_ssize_t count = PyTuple_Size(numbers), most_signs = 2 * squares(&shape);
    uint16_t *signs = malloc((size_t)(count * most_signs) * sizeof *signs);
    order *orders = malloc((size_t)count * sizeof *orders);
    bp_room *room = malloc(sizeof *room);
    bp_memo *memo = calloc(1, sizeof *memo);
    if (!signs || !orders || !room || !memo) {
        PyErr_NoMemory();
    } else if (read_numbers(numbers, orders, count)) {
        Py_BEGIN_ALLOW_THREADS
        for (Py_ssize_t i = 0; i < count; i++) {
            orders[i].signs = signs + i * most_signs;
            make_one(&shape, &spec, room, memo, &orders[i]);
        }
        Py_END_ALLOW_THREADS
        results = PyList_New(count);
        for (Py_ssize_t i = 0; results && i < count; i++) {
            PyObject *result = to_result(&shape, &orders[i], by_code);
            if (!result || PyList_SetItem(results, i, result) < 0) Py_CLEAR(results);
        }
    }
    free(memo);
    free(room);
    free(orders);
    free(signs);
    return results;
}

static PyMethodDef methods[] = {
    {"reach", reach, METH_VARARGS, NULL},
    {"grade", grade, METH_VARARGS, NULL},
    {"next_step", next_step, METH_VARARGS, NULL},
    {"search", search, METH_VARARGS, NULL},
    {"make", make, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_kernel",
                                        .m_methods = methods};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&definition); }
