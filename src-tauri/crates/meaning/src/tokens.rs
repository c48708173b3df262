//! Text as a model's word pieces.

use std::path::Path;

use tokenizers::{
    Model as _, Normalizer, OffsetReferential, OffsetType, PreTokenizedString, PreTokenizer,
    models::wordpiece::WordPiece, normalizers::BertNormalizer, pre_tokenizers::bert::BertPreTokenizer,
};

use crate::model::VOCABULARY;

/// A longer text is cut. What a control is for stands at its start.
const MOST_TOKENS: usize = 48;

/// Put together from parts: a whole `Tokenizer` would take "[SEP]" in a page's text for the marker.
pub fn tokenize(folder: &Path, texts: &[&str]) -> tokenizers::Result<Vec<Vec<usize>>> {
    let vocabulary = WordPiece::read_bytes(&std::fs::read(VOCABULARY.path_in(folder))?)?;
    let pieces = WordPiece::builder().vocab(vocabulary).build()?;
    let [start, end] =
        ["[CLS]", "[SEP]"].map(|marker| pieces.token_to_id(marker).ok_or("the vocabulary is incomplete"));
    let tokens_of = |text: &&str| {
        let mut words = PreTokenizedString::from(*text);
        words.normalize(|text| BertNormalizer::default().normalize(text))?;
        BertPreTokenizer.pre_tokenize(&mut words)?;
        let mut tokens = vec![start?];
        for (word, ..) in words.get_splits(OffsetReferential::Normalized, OffsetType::None) {
            tokens.extend(pieces.tokenize(word)?.iter().map(|token| token.id));
        }
        tokens.truncate(MOST_TOKENS - 1);
        tokens.push(end?);
        Ok(tokens.into_iter().map(|token| token as usize).collect())
    };
    texts.iter().map(tokens_of).collect()
}
