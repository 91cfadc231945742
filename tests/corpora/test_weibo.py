import json
import shutil

from scripts.public import weibo


def test_the_whole_repository_gives_the_posts_of_a_cut_down_copy(write, tmp_path):
    texts = ["今天真是开心[哈哈]//@某人:别的话", "今天没有表情符号", "只是转发一下//@某人:好笑[哈哈]"]
    write("all-repost/1_a.json", json.dumps([{"text": text} for text in texts]))
    shutil.make_archive(str(tmp_path / "weibo"), "xztar", tmp_path, "all-repost")
    assert weibo(tmp_path) == {"train": ["今天真是开心[哈哈]"], "test": []}
