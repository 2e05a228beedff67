"""Drills: kills, a full disk, damage, fuzzing and bombs. Each yields one outcome a trial."""
