"""Measurements of the coach: are its grades, its luck and its chances true, and is it quick?"""
