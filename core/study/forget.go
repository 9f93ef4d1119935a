package study

// largePairs is the size past which a world is not worth keeping for an undo.
const largePairs = 20_000

// IsLargeBeside reports whether the world is large, and is not the other.
func (w *World) IsLargeBeside(other *World) bool { return w.K() > largePairs && w.key != other.key }

// ForgetLargeBeside drops other large worlds from the caches, with their walks and sub-MDPs.
func (st *Study) ForgetLargeBeside(world *World) {
	st.worlds.Forget(func(w *World) bool { return w.IsLargeBeside(world) })
	st.subs.Forget(func(sub solvedSub) bool { return sub.world.IsLargeBeside(world) })
	st.walks.Forget(func(w *walk) bool { return len(w.chain.P) > largePairs && w.dynamics != world.dynamics })
}
