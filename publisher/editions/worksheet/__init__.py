"""Classroom worksheets: a sheet for each pupil, a key for the teacher, and a lesson in front."""
