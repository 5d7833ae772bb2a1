"""Getting people's agreement before a task changes hands.

An agreement has transfers, one for each task, and a transfer has asks, one for each person who
is asked to take or to release that task. The agreement settles when every transfer has one
accepted take and every release is accepted. Start with `engine`; `kind` says what may vary.
"""
