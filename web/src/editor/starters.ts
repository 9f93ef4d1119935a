import avoid from "../../../assets/starters/avoid-the-pit.star";
import bonus from "../../../assets/starters/count-bonus.star";
import unfinished from "../../../assets/starters/fill-in-the-update.star";
import follow from "../../../assets/starters/follow-the-wall.star";
import head from "../../../assets/starters/head-for-the-door.star";
import qLearning from "../../../assets/starters/q-learning.star";
import thompson from "../../../assets/starters/thompson-sampling.star";
import uniform from "../../../assets/starters/uniform.star";

export const STARTERS = {
  "Uniform random": uniform,
  "Follow the wall": follow,
  "Head for the door": head,
  "Avoid the pit": avoid,
};

export const LEARNING_STARTERS = {
  "Q-learning": qLearning,
  "Count bonus": bonus,
  "Thompson sampling, for a bandit": thompson,
  "Fill in the update": unfinished,
};
